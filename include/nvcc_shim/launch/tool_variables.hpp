#pragma once

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/os/environment.hpp"

namespace shim {

/// Adds what shows the features to CMake, pkg-config, make and the shell. `variables` may have a PATH already. Throws
/// Error, as when a package is not in the store.
void add_tool_variables(const Features& features, Variables& variables);

/// Puts an nvidia-smi on PATH that answers only the question for the compute capability. Throws Error.
void add_stand_in_for_nvidia_smi(const Gpus& gpus, Variables& variables);

}  // namespace shim
