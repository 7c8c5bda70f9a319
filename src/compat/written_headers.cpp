#include "nvcc_shim/compat/written_headers.hpp"

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The files that can read `header`, as a condition of the preprocessor.
std::string_view readers_of(std::string_view header, bool also_host) {
  if (contains(header, "/")) return also_host ? "defined(__cplusplus)" : "defined(__CUDACC__)";
  if (header.starts_with("cuda_")) return "defined(__CUDACC__)";
  if (is_one_of(header, {"optional", "variant", "any", "string_view", "shared_mutex", "filesystem"})) {
    return "defined(__cplusplus) && __cplusplus >= 201703L";
  }
  const bool needs_cxx11 = is_one_of(
      header, {"cstdint", "cinttypes", "type_traits", "tuple", "array", "atomic", "chrono", "unordered_set",
               "unordered_map", "mutex", "thread", "condition_variable", "future", "random", "forward_list", "regex"});
  return needs_cxx11 ? "defined(__cplusplus) && __cplusplus >= 201103L" : "defined(__cplusplus)";
}

std::string guarded_include(std::string_view header, bool also_host) {
  return fmt::format("#if {0}\n#if __has_include(<{1}>)\n#include <{1}>\n#endif\n#endif\n",
                     readers_of(header, also_host), header);
}

/// From here on `name` is the project's. Calls that its own overloads do not match go on to the toolkit's.
std::string own_function(std::string_view name) {
  return fmt::format(R"(#ifdef __CUDACC__
template <class... Arguments>
static __device__ __forceinline__ auto nvccShimOwn_{0}(Arguments... arguments) -> decltype({0}(arguments...)) {{
  return {0}(arguments...);
}}
#define {0} nvccShimOwn_{0}
#endif
)",
                     name);
}

}  // namespace

std::optional<Path> include_prelude(const Features& features) {
  std::string text;
  for (const auto& header : features.parameters("include")) text += guarded_include(header, false);
  for (const auto& header : features.parameters("host-include")) text += guarded_include(header, true);
  for (const auto& name : features.parameters("own-function")) text += own_function(name);
  if (text.empty()) return std::nullopt;
  return write_data_file(fmt::format("includes/{}.h", stable_hash(text)), text);
}

std::optional<Path> folder_with_cudnn_version(const Path& directory) {
  const auto versions = read_file(directory / "cudnn_version.h", size_t{64} << 10);
  if (!versions) return std::nullopt;
  const std::string text = fmt::format("{}\n#include \"{}\"\n", versions->text, directory / "cudnn.h");
  return write_data_file(fmt::format("includes/{}/cudnn.h", stable_hash(text)), text).parent_path();
}

}  // namespace shim
