// Lock-step warps from a toolkit that has no virtual architecture below 70. ptxas schedules warps in the old way when
// the PTX names such a target, and still accepts one. So a copy of the toolkit's profile leads nvcc to a script that
// lowers the target in the PTX, and to a header that shows the source the same number. NVIDIA does not support this.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

/// A program that takes nvcc's arguments and lowers its PTX to `level`, such as 60. The line must name no virtual
/// architecture but the toolkit's lowest. It is made on first use. Nothing if that cannot be done.
std::optional<Path> lowering_nvcc(const Toolkit& toolkit, int level);

}  // namespace shim
