#include "nvcc_shim/mend/log/toolkit_paths.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr size_t kMaxRoots = 4;
constexpr size_t kMaxRootLength = 256;

/// Calls `visit` with what stands before each `tail` in its word.
template <class Visit>
void for_words_before(std::string_view tail, std::string_view text, Visit visit) {
  for (size_t at = text.find(tail); at != std::string_view::npos; at = text.find(tail, at + 1)) {
    const size_t length = std::min(at, kMaxRootLength);
    const auto lead = text.substr(at - length, length);
    visit(lead.substr(lead.find_last_of(" \t\n\"'`=(,") + 1));
  }
}

void add_root(std::string_view root, Paths& roots) {
  while (root.ends_with('/')) root.remove_suffix(1);
  if (!root.starts_with('/') || !is_shell_plain(root) || contains_any(root, {"/..", "/nvcc-shim/views/"})) return;
  const auto is_same = [&](const Path& other) { return other.native() == root; };
  if (roots.size() < kMaxRoots && std::ranges::none_of(roots, is_same)) roots.emplace_back(root);
}

}  // namespace

void find_toolkit_paths(std::string_view text, ToolkitPaths& paths) {
  for_words_before("/bin/nvcc", text, [&](std::string_view root) { add_root(root, paths.called); });
  for (const std::string_view tail : {"/include", "/lib"}) {
    for_words_before(tail, text, [&](std::string_view word) {
      if (!starts_with_any(word, {"-I/", "-L/"})) return;
      const auto root = before(word.substr(2), "/targets/");
      if (base_name(trim(root, "/")).starts_with("cuda")) add_root(root, paths.searched);
    });
  }
}

Paths usual_roots_in(std::string_view build_file) {
  Paths roots;
  for (const auto line : split(build_file, "\n")) {
    // `run` sets these two variables, so their defaults do not count.
    if (contains(line, "?=") && is_one_of(trim(before(line, "?=")), {"CUDA_HOME", "CUDA_PATH"})) continue;
    for (const std::string_view parent : {"/usr/local/", "/opt/"}) {
      const std::string start = fmt::format("{}cuda", parent);
      const auto code = before(line, "#");
      if (!contains(code, start)) continue;
      const auto rest = after(code, start);
      add_root(fmt::format("{}{}", start, rest.substr(0, rest.find_first_not_of("-0123456789."))), roots);
    }
  }
  return roots;
}

bool is_replaceable_root(const Path& root) {
  if (is_within(real_path("."), root) || is_one_of(root.native(), {"/usr", "/usr/local", "/opt/nvcc-shim"})) {
    return false;
  }
  const auto holds = [&](std::string_view file) { return path_exists(root / file); };
  return std::ranges::none_of(Names{"bin/nvcc-shim", "bin/python", "bin/gcc", "bin/sh"}, holds);
}

}  // namespace shim
