#include "nvcc_shim/compat/features.hpp"

#include <fnmatch.h>

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

constexpr Feature kFeatures[] = {
    // One file may fill a cudaDeviceProp, and another read its restored fields.
    {.name = "removed-names",
     .is_legacy = true,
     .since = kFirstWithRemovals,
     .has_headers = true,
     .reaches_host = true,
     .outdates = "cudaGetDeviceProperties*"},
    {.name = "visible-kernels",
     .is_legacy = true,
     .since = kFirstWithRemovals,
     .nvcc_defaults = "--static-global-template-stub=false --device-entity-has-hidden-visibility=false"},
    {.name = "moved-headers", .is_legacy = true, .since = kFirstWithRemovals, .reaches_host = true},
    {.name = "library-standard", .is_legacy = true, .since = kFirstWithRemovals},
    {.name = "texture-references", .since = kFirstWithoutTextureReferences, .has_headers = true, .reaches_host = true},
    {.name = "symbol-names",
     .has_headers = true,
     .reaches_host = true,
     .outdates = "__cudaRegisterVar cudaMemcpy*Symbol* cudaGetSymbol*"},
    // The architectures rule carries out these four.
    {.name = "old-warps"},
    {.name = "new-warps"},
    {.name = "own-gpu"},
    {.name = "specific-arch"},
    {.name = "include", .parameter = "HEADER", .reaches_host = true},
    {.name = "host-include", .parameter = "HEADER", .reaches_host = true},
    {.name = "standard", .parameter = "YEAR", .reaches_host = true},
    {.name = "old-intrinsics", .since = kFirstWithoutTextureReferences, .has_headers = true},
    {.name = "old-names", .has_headers = true, .reaches_host = true},
    {.name = "pointer-attributes", .has_headers = true, .reaches_host = true},
    {.name = "half-bits", .has_headers = true},
    {.name = "own-half", .nvcc_flags = "-DCUDA_NO_HALF"},
    {.name = "own-lerp", .has_headers = true, .reaches_host = true},
    {.name = "own-function", .parameter = "NAME"},
    // All of a program's kernels must agree on it.
    {.name = "waiting-kernels",
     .since = kFirstWithoutTextureReferences,
     .nvcc_flags = "-DCUDA_FORCE_CDP1_IF_SUPPORTED -D__CDPRT_SUPPRESS_SYNC_DEPRECATION_WARNING",
     .outdates = "__cudaRegisterLinkedBinary*"},
    {.name = "driver-api-11", .has_headers = true, .reaches_host = true},
    {.name = "driver-api-12", .has_headers = true, .reaches_host = true},
    {.name = "cusparse-names", .has_headers = true, .reaches_host = true},
    {.name = "cudnn-names", .has_headers = true, .reaches_host = true},
    {.name = "cudnn-version", .is_for_tools = true},
    {.name = "old-libraries", .is_for_links = true, .reaches_host = true},
    {.name = "windows-libraries", .is_for_links = true, .reaches_host = true},
    {.name = "shared-libraries", .is_for_links = true, .reaches_host = true},
    {.name = "samples-helpers", .has_headers = true, .reaches_host = true},
    {.name = "libcudacxx-names", .has_headers = true, .reaches_host = true},
    {.name = "bundled-cub", .has_headers = true},
    {.name = "own-nvtx", .nvcc_flags = "-DCCCL_DISABLE_NVTX"},
    {.name = "thrust-names", .has_headers = true, .reaches_host = true},
    {.name = "cub-names", .has_headers = true},
    {.name = "nvtx", .has_headers = true, .reaches_host = true},
    {.name = "driver-typedefs", .since = kFirstWithRemovals, .has_headers = true, .reaches_host = true},
    {.name = "driver-stub", .is_for_links = true, .reaches_host = true},
    {.name = "link", .parameter = "LIBRARY", .is_for_links = true, .reaches_host = true},
    {.name = "run-path", .is_for_links = true, .reaches_host = true},
    {.name = "no-pie", .link_flags = "-no-pie", .is_for_links = true, .reaches_host = true},
    {.name = "own-runtime", .is_for_links = true, .reaches_host = true},
    {.name = "package", .parameter = "NAME", .is_for_tools = true, .reaches_host = true},
    {.name = "old-opencv", .has_headers = true, .is_for_tools = true, .reaches_host = true},
    {.name = "include-dir", .parameter = "FOLDER", .reaches_host = true},
    {.name = "header", .parameter = "NAME=FILE", .reaches_host = true},
    {.name = "source-link", .parameter = "NAME=FILE", .is_for_tools = true},
    {.name = "output-folders", .reaches_host = true},
    {.name = "relaxed-constexpr", .nvcc_flags = "--expt-relaxed-constexpr"},
    {.name = "extended-lambda", .nvcc_flags = "--expt-extended-lambda"},
    {.name = "separable", .nvcc_flags = "-rdc=true"},
    {.name = "instructions", .parameter = "SET", .reaches_host = true},
    {.name = "stand-in", .parameter = "COMPILER", .is_for_tools = true},
    {.name = "make-path", .parameter = "PATH", .is_for_tools = true},
    {.name = "cmake-hook", .is_for_tools = true},
    {.name = "cmake-define", .parameter = "NAME=VALUE", .is_for_tools = true},
    {.name = "cmake-native", .is_for_tools = true},
    {.name = "existing-directories", .is_for_tools = true},
    {.name = "listed-gpus", .is_for_tools = true},
    {.name = "absent-files", .is_for_tools = true},
    {.name = "dialect", .parameter = "YEAR", .reaches_host = true},
    {.name = "permissive", .cxx_flags = "-fpermissive", .reaches_host = true},
    {.name = "compiler", .parameter = "NAME", .reaches_host = true},
    {.name = "host-intrinsics", .has_headers = true},
    {.name = "old-c",
     .c_flags = "-fcommon -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion "
                "-Wno-error=incompatible-pointer-types -Wno-return-mismatch",
     .reaches_host = true},
    {.name = "deprecations",
     .nvcc_flags = "-Wno-deprecated-declarations -Wno-deprecated-gpu-targets -D__NV_NO_VECTOR_DEPRECATION_DIAG",
     .c_flags = "-Wno-error=deprecated-declarations",
     .cxx_flags = "-Wno-error=deprecated-declarations",
     .reaches_host = true},
    {.name = "pic", .c_flags = "-fPIC", .cxx_flags = "-fPIC", .reaches_host = true, .outdates = "*"},
    {.name = "torch-pip", .is_for_tools = true},
    {.name = "torch-load", .is_for_tools = true},
    // Nothing reads through the pointer, so any variable can stand in for it.
    {.name = "torch-thc-state",
     .link_flags = "-Wl,--defsym=state=__dso_handle",
     .is_for_links = true,
     .reaches_host = true},
    {.name = "new-string-abi",
     .nvcc_flags = "-D_GLIBCXX_USE_CXX11_ABI=1",
     .cxx_flags = "-D_GLIBCXX_USE_CXX11_ABI=1",
     .reaches_host = true},
    {.name = "old-string-abi",
     .nvcc_flags = "-D_GLIBCXX_USE_CXX11_ABI=0",
     .cxx_flags = "-D_GLIBCXX_USE_CXX11_ABI=0",
     .reaches_host = true},
    {.name = "torch-names", .has_headers = true, .reaches_host = true},
    {.name = "torch-thc", .has_headers = true, .reaches_host = true}};

}  // namespace

std::span<const Feature> all_features() { return kFeatures; }

const Feature* find_feature(std::string_view entry) {
  for (const Feature& feature : kFeatures) {
    if (feature.name == before(before(entry, "@"), ":")) return &feature;
  }
  return nullptr;
}

std::string limited_to_file(std::string_view entry, const Path& source, const Path& project) {
  // A build may copy a source from elsewhere to another temporary directory each time.
  std::string name = is_within(source, project) ? source.lexically_relative(project) : source.filename();
  // The name is a glob, in which ? stands for what a list of settings cannot hold.
  const auto is_odd = [](char c) { return !is_letter(c) && !is_digit(c) && !shim::has(std::string_view("/._+-"), c); };
  std::ranges::replace_if(name, is_odd, '?');
  return fmt::format("{}@{}", entry, name);
}

bool Features::has(std::string_view name) const { return !parameters(name).empty(); }

Words Features::parameters(std::string_view name) const {
  Words found;
  for (const auto& entry : entries) {
    if (before(entry, ":") == name && !contains(entry, "@")) found.emplace_back(after(entry, ":"));
  }
  return found;
}

Features Features::for_files(const Paths& files) const {
  Features applying{{}, directory, cuda_libraries};
  for (const auto& entry : entries) {
    const std::string ending = fmt::format("*/{}", trim(after(entry, "@"), "/"));
    const auto is_named = [&](const Path& source) {
      return ::fnmatch(ending.c_str(), absolute_path(source).lexically_normal().c_str(), 0) == 0 ||
             ::fnmatch(ending.c_str(), real_path(source).c_str(), 0) == 0;
    };
    if (!contains(entry, "@") || std::ranges::any_of(files, is_named)) {
      append_once(applying.entries, before(entry, "@"));
    }
  }
  return applying;
}

bool Features::acts_on_links() const {
  return std::ranges::any_of(entries, [](const std::string& entry) { return find_feature(entry)->is_for_links; });
}

void Features::add_legacy() {
  for (const Feature& feature : kFeatures) {
    if (feature.is_legacy) append_once(entries, feature.name);
  }
}

Path Features::folder_of(std::string_view name) const {
  // Views and dependency files of build trees name this folder by the path that it has always had.
  return name == "removed-names" ? directory.parent_path() / "legacy" : directory / name;
}

}  // namespace shim
