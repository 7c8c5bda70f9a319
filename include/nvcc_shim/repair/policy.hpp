#pragma once

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

enum class ArchMode : char { repair, cover, only };

/// The settings and variables that rules obey.
struct Policy {
  ArchMode arch_mode = ArchMode::repair;
  /// Whether the target GPUs were listed rather than detected.
  bool gpus_listed = false;
  /// The `host-compiler` setting or CUDAHOSTCXX, and which of them it is.
  std::string host_compiler;
  std::string host_compiler_origin;
  std::string nvcc_ccbin;
  std::string cxx;
  /// Directories of libraries that were added to the toolkit from elsewhere, in search order.
  Paths added_include_dirs;
  Paths added_library_dirs;
  Features features;
  Words skip;
  /// Whether `fix` looks at what the call builds.
  bool is_supervised = false;
};

}  // namespace shim
