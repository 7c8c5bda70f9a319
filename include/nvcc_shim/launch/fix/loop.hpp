// `nvcc-shim fix`: builds, finds what stopped the build, mends that, and builds again.
#pragma once

#include "nvcc_shim/diagnosis/findings.hpp"
#include "nvcc_shim/launch/fix/attempt.hpp"

namespace shim {

inline constexpr size_t kMaxAttempts = 20;

struct FixRequest {
  Words command;
  /// The settings and mounts that the user gave. No remedy overrides them.
  Recipe given{};
  /// A shell command that removes the project's objects. Empty if none was given.
  std::string clean{};
  bool may_download = false;
  /// Whether to start without what an earlier call found in this directory.
  bool forgets = false;
  /// Whether standard output is needed for a report.
  bool frees_stdout = false;
};

struct FixResult {
  size_t attempts = 0;
  /// Its outcome says that it did not start if there was none.
  Attempt last{};
  /// The problems that were mended, with what was done about each.
  Findings mended{};
  /// Those that are left.
  Findings remaining{};
  /// What the last attempt ran with.
  Recipe recipe{};
};

/// Throws Error.
FixResult fix_build(const Installation& installation, const FixRequest& request);

}  // namespace shim
