// The compatibility features, which the `compat` setting lists by name. docs/compatibility.md describes them.
#pragma once

#include <span>

#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

struct Feature {
  /// What must be made again when it is turned on. A feature that only declares what was missing changes nothing that
  /// compiled without it.
  enum class Changes : char { nothing, configuration, cuda_objects, all_objects };

  /// Stable: users write it in the `compat` setting.
  std::string_view name;
  /// What follows a colon after the name, as in include:cfloat; empty if nothing does.
  std::string_view parameter{};
  /// The oldest toolkit that needs it. With an older one it does nothing.
  Version since{};
  /// Whether it has a folder of headers, which goes first on the include path of nvcc and of the host compiler.
  bool has_headers = false;
  /// Blank-separated flags for nvcc, and for the host compiler on C and on C++ source.
  std::string_view nvcc_flags{};
  std::string_view c_flags{};
  std::string_view cxx_flags{};
  /// Whether it must also reach the files that the build gives to gcc, g++ or clang itself.
  bool reaches_host = false;
  Changes changes = Changes::nothing;
};

std::span<const Feature> all_features();
/// The feature of an entry of the `compat` setting, such as "nvtx" or "include:cfloat"; null if there is none.
const Feature* find_feature(std::string_view entry);

/// The features that are turned on.
struct Features {
  /// Entries of the `compat` setting.
  Words entries;
  /// Holds one folder of headers for each feature.
  Path directory;

  bool has(std::string_view name) const;
  /// The parameter of each entry of one feature.
  Words parameters(std::string_view name) const;
};

}  // namespace shim
