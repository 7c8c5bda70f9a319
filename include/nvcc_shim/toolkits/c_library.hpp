#pragma once

#include "nvcc_shim/cuda/version.hpp"

namespace shim {

/// The version of the GNU C library whose headers the system's compiler uses. Nothing with another C library.
std::optional<Version> c_library_version();

}  // namespace shim
