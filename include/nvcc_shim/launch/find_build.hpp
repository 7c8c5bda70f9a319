#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

struct FoundBuild {
  /// The file that shows how the project is built.
  std::string evidence;
  Words command;
  /// What the user may want to do afterwards, if that is not plain.
  std::string afterwards{};
};

/// The usual command for the project in `directory`, to be run there. It installs nothing. Throws Error.
FoundBuild find_build(const Path& directory);

}  // namespace shim
