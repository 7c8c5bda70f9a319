// `nvcc-shim fix` on a real project: the loop, with the settings, the ledger and the files that it works on.
#pragma once

#include "nvcc_shim/mend/loop/fix_request.hpp"
#include "nvcc_shim/mend/loop/loop.hpp"

namespace shim {

struct FixResult : LoopResult {
  /// What the last attempt ran with, and what its calls added.
  Recipe recipe{};
  /// Whether the build compiled or linked anything.
  bool has_compiled = false;
  /// Whether there are programs, libraries or objects to show for it, new or not.
  bool has_products = false;
  /// The earlier copies of files that were made again. They are not ours, and so they stay.
  Paths kept_copies{};
  std::optional<Toolkit> toolkit{};
};

/// Throws Error.
FixResult fix_build(const Installation& installation, const FixRequest& request);

}  // namespace shim
