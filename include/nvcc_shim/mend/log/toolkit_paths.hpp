#pragma once

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// The roots of real toolkits that a build names by their path, and so reaches without the shim.
struct ToolkitPaths {
  /// Those whose bin/nvcc it calls.
  Paths called;
  /// Those whose headers or libraries it searches.
  Paths searched;
};

/// Adds the roots that command lines in `text` name, up to a few of each kind.
void find_toolkit_paths(std::string_view text, ToolkitPaths& paths);

/// The usual places of a toolkit, such as /usr/local/cuda-8.0, that a makefile or script names.
Paths usual_roots_in(std::string_view build_file);

/// Whether a view may be shown at `root`: it is no view already, and holds nothing but a toolkit.
bool is_replaceable_root(const Path& root);

}  // namespace shim
