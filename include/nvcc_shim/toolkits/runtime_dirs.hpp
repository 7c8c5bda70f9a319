#pragma once

#include "nvcc_shim/text/strings.hpp"

// Copies of the CUDA runtime in directories that a compiler or linker searches.

namespace shim {

/// The CUDA major version of the runtime's headers, or its libraries, in a directory.
std::optional<int> headers_major_in(const std::string& directory);
std::optional<int> runtime_major_in(const std::string& directory);

/// The directories that gcc searches with no flag or variable.
Words system_include_dirs();
Words system_library_dirs();

}  // namespace shim
