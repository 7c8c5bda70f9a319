#include "nvcc_shim/views/view_layout.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"

// Debian and conda keep CUDA's files among everything else, and a view goes first in every search path. So it shows
// only those files, by name.

namespace shim {
namespace {

using Layout = Toolkit::Layout;

bool is_cuda_tool(std::string_view name) {
  return starts_with_any(name, {"cuda-gdb", "cuda-memcheck", "compute-sanitizer", "nsys", "nsight"}) ||
         is_one_of(name, {"ncu", "ptxas", "nvlink", "fatbinary", "cudafe++", "bin2c", "cuobjdump", "nvdisasm",
                          "nvprune", "nvprof", "cu++filt", "__nvcc_device_query", "crt", "tileiras"});
}

bool is_cuda_library(std::string_view name) {
  return starts_with_any(
             name, {"libcudart",   "libcudadevrt", "libculibos",    "libcublas", "libcufft",    "libcurand",
                    "libcusolver", "libcusparse",  "libcudnn",      "libcudss",  "libcupti",    "libcufil",
                    "libcuinj",    "libcutensor",  "libnpp",        "libnvrtc",  "libnvvm",     "libnvJitLink",
                    "libnvjpeg",   "libnvblas",    "libnvToolsExt", "libnvtx",   "libnvfatbin", "libnvptxcompiler",
                    "libnvperf",   "libnccl",      "libaccinj"}) ||
         name == "stubs";
}

bool is_cuda_header(std::string_view name) {
  return !starts_with_any(name, {"curl", "curses", "cups"}) &&
         (starts_with_any(name, {"cu", "nv", "npp", "nccl", "sm_", "device_", "driver_", "host_", "vector_", "texture_",
                                 "surface_", "cooperative_groups", "generated_", "fatbinary", "fatBinary"}) ||
          is_one_of(name, {"crt", "cccl", "thrust", "builtin_types.h", "channel_descriptor.h", "common_functions.h",
                           "library_types.h", "math_constants.h", "math_functions.h", "mma.h"}));
}

class LinkPlan {
 public:
  LinkPlan(const Toolkit& toolkit, const std::string& legacy_dir) : toolkit_(toolkit) {
    add_tools();
    add_headers(legacy_dir);
    add_libraries();
    add_linker_directory();
    add_remaining_directories();
  }

  const Links& links() const { return links_; }

 private:
  using Filter = bool (*)(std::string_view);

  bool is_shared(std::string_view directory) const {
    const bool among_others = toolkit_.layout == Layout::debian || toolkit_.layout == Layout::conda;
    return among_others && !contains(directory.substr(toolkit_.root.native().size()), "/targets/");
  }

  /// Links each entry of `directory` that the view does not have yet.
  void add_entries(std::string_view within, const std::string& directory, Filter belongs) {
    const bool filtered = is_shared(directory);
    for (const auto& name : names_in(directory)) {
      const auto target = fmt::format("{}/{}", directory, name);
      if ((!filtered || belongs(name)) && path_exists(target))
        links_.try_emplace(fmt::format("{}/{}", within, name), target);
    }
  }

  void add_tools() {
    add_entries("bin", directory_of(toolkit_.nvcc), is_cuda_tool);
    add_entries("bin", toolkit_.root / "bin", is_cuda_tool);
    // Beside a profile, the shim would pass for a real nvcc.
    for (const char* name : {"bin/nvcc", "bin/nvcc.profile", "bin/nvcc-shim"}) links_.erase(name);
  }

  void add_headers(const std::string& legacy_dir) {
    const std::string& real = toolkit_.include_dir;
    if (legacy_dir.empty() && !is_shared(real)) {
      links_["include"] = real;
      return;
    }
    add_entries("include", real, is_cuda_header);
    if (legacy_dir.empty()) return;
    if (!toolkit_.cccl_dir.empty()) add_entries("include", toolkit_.cccl_dir, is_cuda_header);
    for (const auto& name : names_in(legacy_dir)) {
      const auto link = fmt::format("include/{}", name);
      if (!name.ends_with(".h") || links_.contains(link)) links_[link] = fmt::format("{}/{}", legacy_dir, name);
    }
    links_["include/nvcc_shim_toolkit"] = real;
  }

  void add_libraries() {
    add_entries("lib64", toolkit_.library_dir, is_cuda_library);
    if (toolkit_.layout == Layout::conda) add_entries("lib64", toolkit_.root / "lib", is_cuda_library);
    // pip's packages have libcudart.so.13 alone, which -lcudart does not find.
    for (const auto& [link, target] : Links(links_)) {
      if (link.starts_with("lib64/") && contains(link, ".so.")) {
        links_.try_emplace(fmt::format("{}.so", before(link, ".so.")), target);
      }
    }
    links_["lib"] = "lib64";
  }

  void add_linker_directory() {
    for (const auto& [link, target] : Links(links_)) {
      if (link.starts_with("lib64/")) links_[fmt::format("{}/{}", kLinkerDirectory, base_name(link))] = target;
    }
    // gcc tries DIR/../lib for each DIR of LIBRARY_PATH before the system's directories, but DIR itself after them.
    links_[directory_of(kLinkerDirectory) / "lib"] = base_name(kLinkerDirectory);
  }

  void add_remaining_directories() {
    const bool under_targets = contains(toolkit_.include_dir.native(), "/targets/");
    const auto platform = under_targets ? std::string(directory_of(toolkit_.include_dir).filename().string())
                                        : host_processor() + "-linux";
    links_[fmt::format("targets/{}/include", platform)] = "../../include";
    links_[fmt::format("targets/{}/lib", platform)] = "../../lib64";
    if (toolkit_.layout == Layout::debian) {
      const auto private_dir = directory_of(directory_of(toolkit_.nvcc));
      links_["nvvm/libdevice"] = fmt::format("{}/libdevice", private_dir);
      links_["nvvm/bin/cicc"] = fmt::format("{}/bin/cicc", private_dir);
      return;
    }
    for (const std::string_view name : {"nvvm", "extras", "samples", "nvml", "compute-sanitizer", "version.json"}) {
      if (const auto target = fmt::format("{}/{}", toolkit_.root, name); path_exists(target))
        links_[std::string(name)] = target;
    }
  }

  const Toolkit& toolkit_;
  Links links_;
};

}  // namespace

Links view_links(const Toolkit& toolkit, const std::string& legacy_dir) {
  return LinkPlan(toolkit, legacy_dir).links();
}

}  // namespace shim
