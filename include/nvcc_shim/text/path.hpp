#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

namespace shim {

using Path = std::filesystem::path;
using Paths = std::vector<Path>;

/// The last part of a word of a command line, such as "g++" of "/usr/bin/g++". It points into `word`.
inline std::string_view base_name(std::string_view word) { return word.substr(word.rfind('/') + 1); }

/// The directory that holds `path`; "." for a bare name.
inline Path directory_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : Path("."); }

/// Whether `path` is `directory` or lies below it, by their spelling alone.
inline bool is_within(const Path& path, const Path& directory) {
  return std::mismatch(directory.begin(), directory.end(), path.begin(), path.end()).first == directory.end();
}

}  // namespace shim

/// A path is formatted as its bytes, with no quotes.
template <>
struct fmt::formatter<shim::Path> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const shim::Path& path, format_context& context) {
    return std::copy(path.native().begin(), path.native().end(), context.out());
  }
};
