#include "nvcc_shim/cmdline/tokenise.hpp"

namespace shim {
namespace {

enum class Backslash : char { ordinary, escapes, guards_inner_quote };

struct Syntax {
  std::string_view separators;
  bool keeps_quotes;
  Backslash backslash;
  bool brackets;
};

/// The one scanner behind all three tokenisers, as in nvcc.
std::optional<Words> scan(std::string_view text, const Syntax& syntax) {
  Words words;
  std::string word;
  bool quoted = false;
  size_t depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && syntax.backslash == Backslash::escapes) {
      if (++i == text.size()) return std::nullopt;
      word += text[i];
    } else if (c == '\\' && syntax.backslash == Backslash::guards_inner_quote && quoted && i + 1 < text.size()) {
      word.append({c, text[++i]});
    } else if (c == '"') {
      quoted = !quoted;
      if (syntax.keeps_quotes) word += c;
    } else if (!quoted && syntax.brackets && c == '[') {
      ++depth;
    } else if (!quoted && depth > 0 && c == ']') {
      --depth;
    } else if (quoted || depth > 0 || !has(syntax.separators, c)) {
      word += c;
    } else if (!word.empty()) {
      words.push_back(word);
      word.clear();
    }
  }
  if (quoted || depth > 0) return std::nullopt;
  if (!word.empty()) words.push_back(std::move(word));
  return words;
}

/// nvcc's second pass over a word from a file removes each quote that no backslash precedes.
void remove_quotes(std::string& word) {
  char previous = 0;
  size_t kept = 0;
  for (const char c : word) {
    if (c != '"' || previous == '\\') word[kept++] = c;
    previous = c;
  }
  word.resize(kept);
}

}  // namespace

std::optional<Words> split_options_file(std::string_view text, bool brackets) {
  auto words = scan(text.substr(0, text.find('\0')), {kBlanks, true, Backslash::escapes, brackets});
  if (words) std::ranges::for_each(*words, remove_quotes);
  return words;
}

std::optional<Words> split_flag_variable(std::string_view text, bool brackets) {
  return scan(text, {" \t", true, brackets ? Backslash::ordinary : Backslash::guards_inner_quote, brackets});
}

std::optional<Words> split_list(std::string_view value, ListSyntax syntax) {
  const Backslash backslash = syntax.backslash_escapes ? Backslash::escapes : Backslash::ordinary;
  auto items = scan(value, {",", syntax.keeps_quotes, backslash, syntax.brackets});
  if (!items) return std::nullopt;
  for (auto& item : *items) {
    if (const auto trimmed = trim(item, " \t"); trimmed.size() != item.size()) item = std::string(trimmed);
  }
  std::erase(*items, "");
  return items;
}

}  // namespace shim
