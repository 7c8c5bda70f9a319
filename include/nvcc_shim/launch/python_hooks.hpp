#pragma once

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/os/environment.hpp"

namespace shim {

/// The PYTHONPATH by which Python runs the hook.py of each feature that has one. Nothing if none has. Throws Error.
Variables python_hook_variables(const Features& features);

}  // namespace shim
