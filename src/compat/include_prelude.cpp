#include "nvcc_shim/compat/include_prelude.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The files that can read `header`, as a condition of the preprocessor.
std::string_view readers_of(std::string_view header, bool also_host) {
  if (contains(header, "/")) return also_host ? "defined(__cplusplus)" : "defined(__CUDACC__)";
  const bool needs_cxx11 =
      is_one_of(header, {"cstdint", "cinttypes", "type_traits", "tuple", "array", "atomic", "chrono", "unordered_set",
                         "unordered_map", "mutex", "thread", "condition_variable", "future", "random"});
  return needs_cxx11 ? "defined(__cplusplus) && __cplusplus >= 201103L" : "defined(__cplusplus)";
}

std::string guarded_include(std::string_view header, bool also_host) {
  return fmt::format("#if {0}\n#if __has_include(<{1}>)\n#include <{1}>\n#endif\n#endif\n",
                     readers_of(header, also_host), header);
}

}  // namespace

std::optional<Path> include_prelude(const Features& features) {
  std::string text;
  for (const auto& header : features.parameters("include")) text += guarded_include(header, false);
  for (const auto& header : features.parameters("host-include")) text += guarded_include(header, true);
  if (text.empty()) return std::nullopt;

  // Dependency files name it, so it stays for as long as the build tree may.
  const Path directory = Path(xdg_directory("XDG_DATA_HOME", ".local/share")) / "includes";
  const Path file = directory / (stable_hash(text) + ".h");
  const auto present = read_file(file, text.size() + 1);
  if (present && present->text == text) return file;
  if (directory.is_absolute() && make_directories(directory, 0755) && replace_file(file, text, 0644)) return file;
  throw Error(fmt::format("cannot write {} for the feature include\nhelp: set XDG_DATA_HOME to a writable directory",
                          in_quotes(file)));
}

}  // namespace shim
