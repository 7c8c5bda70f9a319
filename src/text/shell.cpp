#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Where the quotation that opens at `start` closes, or npos.
size_t closing_quote(std::string_view text, size_t start) {
  for (size_t i = start + 1; i < text.size(); ++i) {
    if (text[i] == text[start]) return i;
    if (text[i] == '\\' && text[start] == '"') ++i;
  }
  return std::string_view::npos;
}

void append_quoted(std::string& word, std::string_view inside, char quote) {
  for (size_t i = 0; i < inside.size(); ++i) {
    if (quote == '"' && inside[i] == '\\' && contains("\"\\$`", inside.substr(i + 1, 1))) ++i;
    word += inside[i];
  }
}

}  // namespace

bool is_shell_plain(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_letter(c) || (c >= '+' && c <= ':') || c == '_' || c == '=' || c == '@' || c == '%';
  });
}

std::string shell_quote(std::string_view word) {
  return is_shell_plain(word) ? std::string(word)
                              : fmt::format("'{}'", replace_all_copy(std::string(word), "'", "'\\''"));
}

std::string shell_join(const Words& words) {
  Words quoted;
  for (const auto& word : words) quoted.push_back(shell_quote(word));
  return join(quoted, " ");
}

std::string in_quotes(std::string_view text) {
  std::string shown = "'";
  for (const char c : text) {
    const bool control = static_cast<unsigned char>(c) < ' ';
    if (control) shown += '^';
    shown += control ? static_cast<char>(c + '@') : c;
  }
  return shown + "'";
}

ShellWords shell_split(std::string_view text, std::string_view separators) {
  ShellWords result;
  bool in_word = false;
  const bool substitutes = contains(text, "$(");
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (has(separators, c)) {
      in_word = false;
      continue;
    }
    if (!in_word) result.words.emplace_back();
    in_word = true;
    const bool quote = c == '\'' || c == '"';
    if (const size_t end = quote ? closing_quote(text, i) : std::string_view::npos; end != std::string_view::npos) {
      append_quoted(result.words.back(), text.substr(i + 1, end - i - 1), c);
      i = end;
    } else if (c == '\\' && i + 1 < text.size()) {
      result.words.back() += text[++i];
    } else {
      if (quote || ((c == '(' || c == ')') && !substitutes)) result.well_formed = false;
      result.words.back() += c;
    }
  }
  return result;
}

}  // namespace shim
