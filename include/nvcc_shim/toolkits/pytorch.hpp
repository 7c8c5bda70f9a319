#pragma once

#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// An installed PyTorch, as its files describe it. Importing it would take seconds.
struct PyTorch {
  /// The directory that holds torch/, and nvidia/ with the CUDA libraries that it came with.
  Path site_packages;
  Version version{};
  /// The CUDA that it was built for. Nothing for a CPU or ROCm build.
  std::optional<Version> cuda{};
};

/// The words of a command, with a script that it hands to `sh -c` split into its words.
Words words_of_command(const Words& command);

/// The GPU code that PyTorch's own kernels have. Empty if that cannot be read.
Targets targets_of_pytorch(const PyTorch& pytorch);

std::optional<PyTorch> pytorch_in(const Path& site_packages);

/// The PyTorch that `command` would build against. An empty command means this shell's.
std::optional<PyTorch> find_pytorch(const Words& command);

}  // namespace shim
