// Follows the dynamic loader's search, without running anything.
#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The shared libraries that a program or library needs, directly or through others, and that the loader would not
/// find. `library_path` stands for LD_LIBRARY_PATH.
Words unresolved_libraries(const Path& file, const Words& library_path);

}  // namespace shim
