#pragma once

#include <map>

#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

/// Symlinks by their path within a view, with what each points to.
using Links = std::map<std::string, std::string>;

/// A second lib64, for LIBRARY_PATH. CMake gives a program no run path to a directory in that variable, so a tree
/// that was configured under `run` would lose its runtime outside it.
inline constexpr std::string_view kLinkerDirectory = "linker/lib64";

/// The links that show `toolkit` in NVIDIA's layout. `legacy_dir`, if not empty, is laid over its headers.
Links view_links(const Toolkit& toolkit, const std::string& legacy_dir);

}  // namespace shim
