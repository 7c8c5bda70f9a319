#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The command by which a distribution installs its own copies of these entries of the table of other packages.
/// `os_release` is the text of /etc/os-release. Empty if the distribution or all of the packages are unknown.
std::string system_install_command(const Words& packages, std::string_view os_release);

}  // namespace shim
