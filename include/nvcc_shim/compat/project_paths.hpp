#pragma once

#include "nvcc_shim/compat/features.hpp"

// The features that make up for where a project's files are: include-dir, header, source-link and output-folders.

namespace shim {

/// The folders in which a compiler looks for a header after all others. Throws Error.
Paths last_include_dirs(const Features& features);

/// Adds the links of source-link to the working directory. It replaces nothing.
void make_source_links(const Features& features);

void make_output_folders(const Features& features, const Paths& outputs);

}  // namespace shim
