#pragma once

#include "nvcc_shim/toolkits/package_manager.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {

/// Fills the root of a library or tool that is no part of CUDA, or throws. A conda environment also holds all that the
/// package depends on, which must not hide the system's copies. So a build sees only a prefix of links inside it.
/// `wanted_file`, unless it is empty, is what the package must hold; `belongs_to` describes such names.
void make_other_package_part(const StorePart& part, const CondaInstaller& conda, const std::string& wanted_file);

}  // namespace shim
