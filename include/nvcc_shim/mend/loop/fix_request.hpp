#pragma once

#include "nvcc_shim/advice/recipe.hpp"

namespace shim {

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

}  // namespace shim
