// Which libraries a link asks for, and where the linker looks for them.
#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// Each NAME of an -lNAME, including those that the line hands to the linker or the host compiler.
Words library_names(const CommandLine& line);

/// The directories of the line's -L options, in search order.
Words project_library_dirs(const CommandLine& line);

/// Whether the linker would find -lNAME, or -l:FILE, in `directory`.
bool has_library(const Path& directory, std::string_view name, const Facts& facts);

}  // namespace shim
