#include "nvcc_shim/views/installation.hpp"

#include "nvcc_shim/os/files.hpp"

namespace shim {

Installation installation_of(const Path& executable) {
  Path root = directory_of(executable);
  if (base_name(root.native()) == "bin") root = directory_of(root);
  // A wheel may not put nvcc into an environment's bin, so it has a prefix of its own there.
  if (base_name(executable.native()) == "nvcc-shim" && path_exists(root / "libexec/nvcc-shim")) {
    root /= "libexec/nvcc-shim";
  }
  auto marker = read_view_marker(root);
  if (!marker || marker->is_default()) return {std::move(root), {}, std::move(marker)};
  return {directory_of(directory_of(marker->shim)), std::move(root), std::move(marker)};
}

}  // namespace shim
