#include "nvcc_shim/views/installation.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {

Installation installation_of(const Path& executable) {
  const auto directory = directory_of(executable);
  std::string root(directory.filename() == "bin" ? directory_of(directory) : directory);
  // A wheel may not put nvcc into an environment's bin, so it has a prefix of its own there.
  if (const auto inner = root + "/libexec/nvcc-shim"; executable.filename() == "nvcc-shim" && path_exists(inner)) {
    root = inner;
  }
  auto marker = read_view_marker(root);
  if (!marker || marker->is_default()) return {root, "", std::move(marker)};
  return {directory_of(directory_of(marker->shim)), root, std::move(marker)};
}

}  // namespace shim
