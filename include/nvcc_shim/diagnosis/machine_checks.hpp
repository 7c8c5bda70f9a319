#pragma once

#include "nvcc_shim/diagnosis/findings.hpp"

namespace shim {

/// What is wrong with how `chosen` fits the GPUs, the driver, and the rest of this machine's CUDA.
Findings check_machine(const Context& context, const Toolkit& chosen);

}  // namespace shim
