#include "nvcc_shim/text/layout.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

constexpr std::string_view kIndent = "  ";
constexpr size_t kNarrowest = 40;

std::string wrapped(std::string line, size_t width) {
  std::string text;
  while (width >= kNarrowest && line.size() > width) {
    const size_t blank = line.rfind(' ', width);
    if (blank == std::string::npos || blank <= kIndent.size()) break;
    text += line.substr(0, blank) + "\n";
    line.replace(0, blank + 1, kIndent);
  }
  return text + line + "\n";
}

}  // namespace

std::string lay_out(std::string_view message, size_t width, bool with_notes) {
  std::string text;
  for (const auto line : split(message, "\n")) {
    if (line.starts_with("note:") && !with_notes) continue;
    const bool may_be_copied = starts_with_any(line, {"help:", " "});
    text += wrapped(fmt::format("{}{}", text.empty() ? "" : kIndent, line), may_be_copied ? 0 : width);
  }
  return text;
}

std::string with_tag(std::string_view message, std::string_view tag) {
  const auto first_line = before(message, "\n");
  return fmt::format("{} [{}]{}", first_line, tag, message.substr(first_line.size()));
}

std::string count_of(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace shim
