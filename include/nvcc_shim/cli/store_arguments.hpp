// The arguments that `install` and `uninstall` share. Both functions throw Error.
#pragma once

#include "nvcc_shim/cli/command.hpp"

namespace shim {

/// Reads 12, 12.8, 12.8.1 or cuda-12.8.
Version read_release(const std::string& word);

/// The comma-separated names in every use of `option`, in lower case.
Words read_package_names(const Request& request, const std::string& option);

}  // namespace shim
