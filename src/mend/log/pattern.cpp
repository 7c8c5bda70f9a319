#include "nvcc_shim/mend/log/pattern.hpp"

namespace shim {
namespace {

std::string without_quotation_marks(std::string_view text) {
  std::string plain = replace_all_copy(replace_all_copy(std::string(text), "\u2018", ""), "\u2019", "");
  std::erase_if(plain, [](char c) { return c == '"' || c == '\'' || c == '`'; });
  return plain;
}

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || has(std::string_view("_:./+-~@"), c); }

/// Whether `text` starts with a match of `pattern`.
bool starts_with_match(std::string_view pattern, std::string_view text, Words& captures) {
  if (pattern.empty()) return true;
  if (pattern == "$") return text.empty();
  if (pattern.starts_with('*')) {
    for (size_t skipped = 0; skipped <= text.size(); ++skipped) {
      // A capture takes a whole name, not the end of one.
      const bool inside_name = skipped > 0 && pattern.starts_with("*{}") && is_name_character(text[skipped - 1]);
      if (!inside_name && starts_with_match(pattern.substr(1), text.substr(skipped), captures)) return true;
    }
    return false;
  }
  if (pattern.starts_with("{}")) {
    auto length = static_cast<size_t>(std::ranges::find_if_not(text, is_name_character) - text.begin());
    for (; length > 0; --length) {
      captures.emplace_back(text.substr(0, length));
      if (starts_with_match(pattern.substr(2), text.substr(length), captures)) return true;
      captures.pop_back();
    }
    return false;
  }
  const auto literal = pattern.substr(0, pattern.find_first_of("*{$", 1));
  return text.starts_with(literal) &&
         starts_with_match(pattern.substr(literal.size()), text.substr(literal.size()), captures);
}

}  // namespace

std::optional<Words> match_line(std::string_view pattern, std::string_view line) {
  std::string plain_pattern = without_quotation_marks(pattern);
  plain_pattern = plain_pattern.starts_with('^') ? plain_pattern.substr(1) : "*" + plain_pattern;
  Words captures;
  if (!starts_with_match(plain_pattern, without_quotation_marks(trim(line)), captures)) return std::nullopt;
  return captures;
}

std::string_view needle_of(std::string_view pattern) {
  return std::ranges::max(split(pattern, "*{}'^$"), {}, &std::string_view::size);
}

}  // namespace shim
