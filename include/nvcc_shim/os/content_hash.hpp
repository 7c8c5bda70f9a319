#pragma once

#include <string>

#include "nvcc_shim/text/path.hpp"

namespace shim {

std::string hash_of_bytes(std::string_view bytes);

/// Empty for anything but a regular file that holds something. A symlink is not followed.
std::string hash_of_file(const Path& file);

}  // namespace shim
