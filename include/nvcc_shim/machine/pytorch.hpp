#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The CUDA major version of the PyTorch that `command` would build against. An empty command means this shell's.
std::optional<int> pytorch_cuda_major(const Words& command);

}  // namespace shim
