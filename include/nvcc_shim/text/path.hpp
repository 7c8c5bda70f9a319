#pragma once

#include <string_view>

// Paths are plain strings on the call path, where std::filesystem::path would allocate for every component.

namespace shim {

inline std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

inline std::string_view directory_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return path.substr(0, slash == 0 ? 1 : slash);
}

inline bool is_within(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) && (path.size() == directory.size() || path[directory.size()] == '/');
}

}  // namespace shim
