// A view's bin/nvcc is a copy of the shim rather than a link, so that `readlink -f $(which nvcc)` stays in the view.
#pragma once

#include <string>

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// Tells two builds of the shim apart, and survives copying.
std::string build_stamp(const Path& program);

/// Whether `program` is an executable ELF file that was written to its end. A shell runs an empty file as a script
/// that succeeds.
bool is_whole_program(const Path& program);

/// Makes `copy` a copy of `shim`, unless it is one or `shim` is still being written. Returns whether it was replaced.
/// Throws std::filesystem::filesystem_error.
bool copy_shim(const Path& shim, const Path& copy);

}  // namespace shim
