#pragma once

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/diagnosis/log/scan.hpp"
#include "nvcc_shim/launch/journal.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {

struct Attempt {
  Outcome outcome;
  LogEvidence log;
  /// Where its output is kept; empty if nowhere.
  Path kept_log;
};

/// Runs `command` under the very `nvcc-shim run` line that `recipe` stands for, and adds its calls to `journal`. The
/// output reaches the user as it comes. With `frees_stdout`, all of it goes to standard error. Throws Error.
Attempt attempt_build(const Recipe& recipe, const Words& command, const Installation& installation, bool frees_stdout,
                      Journal& journal);

}  // namespace shim
