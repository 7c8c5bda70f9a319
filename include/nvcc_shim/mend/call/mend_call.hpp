// Mends one compile or link inside its call, so that the build never sees the failure.
#pragma once

#include "nvcc_shim/mend/call/supervision.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/findings.hpp"

namespace shim {

struct MendedCall {
  /// The try that counts. The call's outputs are those of this one.
  Try last;
  /// The settings that it ran with.
  Recipe recipe;
  Findings mended{};
  /// What is left: problems that need the whole build or a person, and those whose remedies are used up.
  Findings remaining{};
};

/// Runs a call with `recipe`, and again with each remedy that can act inside it. A remedy stays only if the call then
/// gets further. Throws Error.
MendedCall mend_call(Tool& tool, const Recipe& recipe, const Supervision& supervision);

}  // namespace shim
