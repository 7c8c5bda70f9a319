#include "nvcc_shim/cuda/version.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {

std::optional<Version> parse_version(std::string_view text) {
  const auto major = leading_number(text);
  if (!major) return std::nullopt;
  const auto rest = after(text, std::to_string(*major));
  return Version{*major, rest.starts_with('.') ? leading_number(rest.substr(1)).value_or(0) : 0};
}

std::string to_string(Version version) { return std::to_string(version.major) + "." + std::to_string(version.minor); }

}  // namespace shim
