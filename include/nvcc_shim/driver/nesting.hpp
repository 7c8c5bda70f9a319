// Keeps the shim from starting itself without end.
#pragma once

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// Counts the calls of the shim as a compiler that a process is below.
inline constexpr const char* kDepthVariable = "NVCC_SHIM_INTERNAL_DEPTH";

/// The folder of the data directory that holds the scripts through which a feature reaches the host compiler.
inline constexpr std::string_view kHostWrappersFolder = "host-compilers";

inline bool is_host_wrapper_directory(const Path& directory) {
  // gcc passes its list on with a slash after each directory.
  return (directory / "").parent_path().parent_path().filename() == kHostWrappersFolder;
}

/// Counts this call for the programs that it starts, and takes the host compiler's wrappers out of their way. Returns
/// how many calls are above this one. Throws Error past a small limit.
int enter_nested_call();

}  // namespace shim
