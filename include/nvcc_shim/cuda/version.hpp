#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace shim {

/// A CUDA release, or the newest release that a driver supports.
struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
};

/// Reads the "12.4" that `text` starts with. A lone "12" is 12.0.
std::optional<Version> parse_version(std::string_view text);
std::string to_string(Version version);

}  // namespace shim
