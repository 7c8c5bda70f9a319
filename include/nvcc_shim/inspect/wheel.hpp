#pragma once

#include "nvcc_shim/inspect/binary.hpp"

namespace shim {

bool is_zip_archive(const Path& file);

/// Calls `visit` with the name of each binary in a wheel or another zip archive, and what it holds. Nothing is written
/// to disk. Throws Error if the archive is damaged, or if a binary is past 4 GiB or all together are past 32 GiB.
void for_each_binary_in_zip(const Path& file, const std::function<void(const std::string&, const Binary&)>& visit);

}  // namespace shim
