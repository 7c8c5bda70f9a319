#pragma once

#include "nvcc_shim/mend/situation.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"

// Remedies for what a build needs besides CUDA.

namespace shim {

/// Fetches a package of the table, with those that it needs and this machine lacks.
Remedies remedies_for_package(const OtherPackage& package);

/// What a person can do about a file that the shim cannot get.
Remedy install_by_hand(std::string_view file);

/// Whether text can be the parameter of an entry of the `compat` setting.
bool fits_in_feature(std::string_view text);

/// The last part of the folder that a line of CMake's says add_subdirectory cannot use. Empty for any other line.
std::string absent_subdirectory(std::string_view line);
/// The library of the table that a folder such as googletest or glfw-3.3 is named after, or null.
const OtherPackage* package_called_like(std::string_view folder);

/// Whether an empty submodule is named after the package, and so is where the project expects it.
bool is_in_empty_submodule(const OtherPackage& package, const Project& project);

}  // namespace shim
