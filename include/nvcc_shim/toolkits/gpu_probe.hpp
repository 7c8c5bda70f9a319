#pragma once

#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// The GPUs and driver of this machine, from nvidia-smi or a Jetson's device tree. Unknown if neither says.
Hardware detect_hardware(const ProbeCache& cache);

/// The driver's CUDA version in the output of `nvidia-smi --version` or in its banner.
std::optional<Version> read_driver_version(std::string_view output);

}  // namespace shim
