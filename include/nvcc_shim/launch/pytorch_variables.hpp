#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// The variables with which PyTorch builds an extension for the target GPUs, and with `nvcc`.
Variables pytorch_variables(const Context& context, const Toolkit& toolkit, const Path& nvcc);

}  // namespace shim
