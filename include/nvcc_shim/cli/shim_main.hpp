#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The shim called as nvcc-shim. Returns the exit status. Throws Error.
int shim_main(const Words& arguments);

}  // namespace shim
