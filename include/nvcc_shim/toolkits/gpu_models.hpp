// The compute capability of GPUs whose driver cannot be asked for it.
#pragma once

#include "nvcc_shim/cuda/gpu.hpp"

namespace shim {

/// By the name that nvidia-smi prints. Drivers can be asked from 510 on, so only GPUs of the time before are known.
/// Nothing for a name that was given to chips of several kinds.
std::optional<Gpu> gpu_of_model(std::string_view name);

/// A Jetson's, by the `compatible` property of its device tree. Those before JetPack 6 have no nvidia-smi.
std::optional<Gpu> gpu_of_device_tree(std::string_view compatible);

}  // namespace shim
