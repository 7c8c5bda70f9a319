#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {

/// Runs a build once with one toolkit, whose view appears at each of `mounts`. It changes the variables of this
/// process. Throws Error.
Outcome run_build(const Context& context, const Words& command, const Words& mounts);

/// The second half of a build with mounts, which `run_build` starts inside them. It sends the command's
/// outcome through the descriptor `outcome_pipe`.
void run_inside_mounts(const Context& context, const Words& command, int outcome_pipe);

}  // namespace shim
