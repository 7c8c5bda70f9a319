#include "nvcc_shim/views/joined_roots.hpp"

#include <map>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// A wheel such as nvidia-cublas-cu12, which unpacks to nvidia/cublas.
struct Wheel {
  int major = 0;
  int64_t installed_ns = 0;
};

/// The wheels by the directory of nvidia/ that they unpack to. An upgrade of PyTorch leaves those of its old major
/// version behind, so a directory can have several.
std::map<std::string, std::vector<Wheel>> wheels_by_directory(const Path& site_packages) {
  std::map<std::string, std::vector<Wheel>> wheels;
  for (const auto& name : names_in(site_packages)) {
    if (!name.starts_with("nvidia_") || !name.ends_with(".dist-info")) continue;
    const auto project = after(before(name, "-"), "nvidia_");
    const size_t suffix = project.rfind("_cu");
    if (suffix == std::string_view::npos) continue;
    const auto major = parse_number(project.substr(suffix + 3));
    const auto info = file_info(site_packages / name);
    if (major && info) wheels[std::string(project.substr(0, suffix))].push_back({*major, info->modified_ns});
  }
  return wheels;
}

}  // namespace

LibraryRoots hpc_sdk_roots(const Toolkit& toolkit) {
  // The toolkit is SDK/cuda/12.4.
  const Path toolkits = toolkit.root.parent_path();
  if (toolkits.filename() != "cuda") return {};
  const Path sdk = toolkits.parent_path();
  const Path release = toolkit.root.filename();
  LibraryRoots roots;
  if (const Path math = sdk / "math_libs" / release; directory_exists(math)) {
    roots.push_back({math / "include", math / "lib64"});
  }
  if (const Path nccl = sdk / "comm_libs" / release / "nccl"; directory_exists(nccl)) {
    roots.push_back({nccl / "include", nccl / "lib"});
  }
  return roots;
}

LibraryRoots wheel_roots(const Path& site_packages, const Toolkit& toolkit) {
  if (site_packages.empty()) return {};
  const int major = toolkit.version.major;
  // From CUDA 13 on, most wheels share one directory.
  Words directories{fmt::format("cu{}", major)};
  for (const auto& [directory, wheels] : wheels_by_directory(site_packages)) {
    // The headers are those of the last wheel to be installed, and a plain library name leads to the highest version.
    const bool has_our_headers = std::ranges::max(wheels, {}, &Wheel::installed_ns).major == major;
    const bool has_our_libraries = std::ranges::max(wheels, {}, &Wheel::major).major == major;
    if (has_our_headers && has_our_libraries) directories.push_back(directory);
  }
  LibraryRoots roots;
  for (const auto& directory : directories) {
    const Path root = site_packages / "nvidia" / directory;
    if (directory_exists(root)) roots.push_back({root / "include", root / "lib"});
  }
  return roots;
}

LibraryRoots conda_roots(const Paths& environments) {
  LibraryRoots roots;
  for (const Path& environment : environments) {
    for (const std::string& platform : {host_processor() + "-linux", std::string("sbsa-linux")}) {
      const Path target = environment / "targets" / platform;
      if (directory_exists(target)) roots.push_back({target / "include", target / "lib"});
    }
    // cuDNN and NCCL are here, beside conda's libstdc++.
    roots.push_back({environment / "include", environment / "lib", true});
  }
  return roots;
}

LibraryRoots joined_roots(const Toolkit& toolkit, const Path& site_packages, const Paths& store_roots) {
  LibraryRoots roots = hpc_sdk_roots(toolkit);
  append(roots, wheel_roots(site_packages, toolkit));
  append(roots, conda_roots(store_roots));
  return roots;
}

}  // namespace shim
