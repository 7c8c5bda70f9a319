// Which links a view has.
#pragma once

#include "nvcc_shim/views/joined_roots.hpp"
#include "nvcc_shim/views/link_tree.hpp"

namespace shim {

/// A second lib64, for LIBRARY_PATH. CMake gives a program no run path to a directory in that variable, so a tree
/// that was configured under `run` would lose its runtime outside it.
inline constexpr std::string_view kLinkerDirectory = "linker/lib64";

/// What the joined roots have and the toolkit lacks. nvcc finds the toolkit's own files by itself, and is told of
/// these.
inline constexpr std::string_view kAddedHeaders = "added/include";
inline constexpr std::string_view kAddedLibraries = "added/lib64";

/// The libraries of the joined wheels, by the names that the loader asks for and no others.
inline constexpr std::string_view kWheelLibraries = "wheels/lib64";

struct ViewContents {
  LibraryRoots joined{};
  /// Those of them that are wheels.
  LibraryRoots wheels{};
  /// If not empty, its headers are laid over the toolkit's.
  Path legacy_dir{};
  /// Whether include must be a directory of links, even where one link to the toolkit's would do.
  bool links_each_header = false;
};

/// The links that show `toolkit` and `contents` in NVIDIA's layout. The toolkit's own files win.
Links view_links(const Toolkit& toolkit, const ViewContents& contents);

/// Only those under kAddedHeaders and kAddedLibraries.
Links added_links(const Toolkit& toolkit, const LibraryRoots& joined);

/// Whether a view would have this header or library, spelt as in an #include or as a file's name.
bool view_would_hold(const Toolkit& toolkit, const LibraryRoots& joined, const Path& file);

}  // namespace shim
