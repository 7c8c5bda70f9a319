#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {

/// Runs `command` with the toolkit's view shown at each of `directories`. Throws Error.
Outcome run_with_mounts(const Context& context, Toolkit toolkit, const Words& directories, const Words& command);

}  // namespace shim
