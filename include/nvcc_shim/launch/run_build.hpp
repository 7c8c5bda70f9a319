#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

struct RunRequest {
  Words command;
  /// The paths at which to show the toolkit's view.
  Words mounts{};
};

/// Runs a build once with one toolkit, sums up the repairs, and returns the status to exit with. Throws Error.
int run_build(const Context& context, const RunRequest& request);

/// The second half of a build with mounts, which `run_build` starts inside them. It sends the command's
/// outcome through the descriptor `outcome_pipe`.
void run_inside_mounts(const Context& context, const Words& command, int outcome_pipe);

}  // namespace shim
