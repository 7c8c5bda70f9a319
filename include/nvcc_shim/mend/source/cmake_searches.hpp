#pragma once

#include "nvcc_shim/mend/project.hpp"

namespace shim {

/// The header, library or package whose absence left a variable of CMake at NOTFOUND.
std::string file_sought_for(std::string_view variable, const Project& project);

}  // namespace shim
