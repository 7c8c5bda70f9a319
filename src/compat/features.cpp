#include "nvcc_shim/compat/features.hpp"

#include "nvcc_shim/cuda/releases.hpp"

namespace shim {
namespace {

using enum Feature::Changes;

constexpr Feature kFeatures[] = {
    {.name = "texture-references", .since = kFirstWithoutTextureReferences, .has_headers = true, .reaches_host = true},
    {.name = "symbol-names", .has_headers = true, .reaches_host = true, .changes = cuda_objects},
    // The architectures rule carries out these two.
    {.name = "old-warps", .changes = cuda_objects},
    {.name = "specific-arch", .changes = cuda_objects},
    {.name = "include", .parameter = "HEADER", .reaches_host = true},
    {.name = "host-include", .parameter = "HEADER", .reaches_host = true},
    {.name = "standard", .parameter = "YEAR", .reaches_host = true, .changes = all_objects},
    {.name = "old-intrinsics", .since = kFirstWithoutTextureReferences, .has_headers = true},
    {.name = "thrust-names", .has_headers = true, .reaches_host = true},
    {.name = "cub-names", .has_headers = true},
    {.name = "nvtx", .has_headers = true, .reaches_host = true, .changes = configuration},
    {.name = "driver-typedefs", .since = kFirstWithRemovals, .has_headers = true, .reaches_host = true},
    {.name = "driver-stub", .changes = configuration},
    {.name = "cmake-native", .changes = configuration},
    {.name = "host-intrinsics", .has_headers = true},
    {.name = "old-c",
     .c_flags = "-fcommon -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion "
                "-Wno-error=incompatible-pointer-types",
     .reaches_host = true,
     .changes = all_objects},
    {.name = "deprecations",
     .nvcc_flags = "-Wno-deprecated-declarations -Wno-deprecated-gpu-targets -D__NV_NO_VECTOR_DEPRECATION_DIAG",
     .c_flags = "-Wno-error=deprecated-declarations",
     .cxx_flags = "-Wno-error=deprecated-declarations",
     .reaches_host = true},
    {.name = "pic", .c_flags = "-fPIC", .cxx_flags = "-fPIC", .reaches_host = true, .changes = all_objects},
    {.name = "torch-names", .has_headers = true, .reaches_host = true},
    {.name = "torch-thc", .has_headers = true, .reaches_host = true}};

}  // namespace

std::span<const Feature> all_features() { return kFeatures; }

const Feature* find_feature(std::string_view entry) {
  for (const Feature& feature : kFeatures) {
    if (feature.name == before(entry, ":")) return &feature;
  }
  return nullptr;
}

bool Features::has(std::string_view name) const { return !parameters(name).empty(); }

Words Features::parameters(std::string_view name) const {
  Words found;
  for (const auto& entry : entries) {
    if (before(entry, ":") == name) found.emplace_back(after(entry, ":"));
  }
  return found;
}

}  // namespace shim
