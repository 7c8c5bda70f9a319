#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The files that one call of a compiler or linker reads and writes.
struct CallFiles {
  Paths sources{};
  /// The other files that it names, such as objects and libraries.
  Paths inputs{};
  Paths outputs{};
  Paths include_dirs{};
  Paths library_dirs{};
  Words library_names{};
  bool links = false;
};

}  // namespace shim
