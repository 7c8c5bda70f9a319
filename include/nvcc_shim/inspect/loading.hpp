// Follows the dynamic loader's search, without running anything.
#pragma once

#include <map>

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The process into which a file would be loaded.
struct Process {
  /// LD_LIBRARY_PATH.
  Words library_path{};
  /// The programs and libraries that it holds already, such as Python and PyTorch's.
  Paths loaded{};
  /// Run paths at or below this directory are taken to be gone.
  Path ignored_directory{};
};

/// What the loader would make of a program or a library.
struct Loading {
  /// The libraries that it needs, directly or through others, by the name that is asked for.
  std::map<std::string, Path> found;
  Words missing;
  /// The versions, such as GLIBCXX_3.4.32, that the file needs and its libraries lack, each with that library.
  std::map<std::string, Path> missing_versions;
};

Loading try_loading(const Path& file, const Process& process);

/// The symbols that `file` uses and that nothing in the process would define.
Words unresolved_symbols(const Path& file, const Loading& loading, const Process& process);

/// Whether a library comes with NVIDIA's driver, so that a machine which only builds may lack it.
bool is_driver_library(std::string_view name);

}  // namespace shim
