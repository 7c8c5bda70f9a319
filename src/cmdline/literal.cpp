#include "nvcc_shim/cmdline/literal.hpp"

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/queries.hpp"

namespace shim {
namespace {

/// What a shell acts on between double quotes, and what else it acts on outside them.
constexpr std::string_view kExpanding = "$`";
constexpr std::string_view kOperators = ";&|<>()";

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

/// For -D and -U. nvcc removes one level of backslashes, and puts the rest between double quotes.
std::string literal_macro(std::string_view value) {
  std::string result;
  bool shell_escape_open = false;
  for (size_t i = 0; i < value.size(); ++i) {
    const size_t start = i;
    if (value[i] == '\\' && i + 1 < value.size()) ++i;
    if (has(kExpanding, value[i]) && !shell_escape_open) result += "\\\\";
    result += value.substr(start, i + 1 - start);
    shell_escape_open = value[i] == '\\' && !shell_escape_open;
  }
  return result;
}

/// For the lists in which nvcc keeps backslashes and escapes $ itself. It puts paths between double quotes, and
/// leaves libraries and the flags of other tools bare.
std::string literal_list(std::string_view value, bool is_bare) {
  std::string result;
  bool escape_open = false;
  bool quoted = false;
  for (const char c : value) {
    if (c == '"') quoted = !quoted;
    const bool is_live = c == '`' || (is_bare && !quoted && has(kOperators, c));
    // A backslash before $ would cancel the one that nvcc adds.
    if ((is_live && !escape_open) || (c == '$' && escape_open)) result += '\\';
    result += c;
    escape_open = c == '\\' && !escape_open;
  }
  return result;
}

std::optional<std::string> literal_value(const Option& option, std::string_view value) {
  if (option.id == Id::define || option.short_name == "U") return literal_macro(value);
  switch (option.id) {
    case Id::include_path:
    case Id::system_include:
    case Id::pre_include:
    case Id::library_path:
      return literal_list(value, false);
    case Id::library:
    case Id::xlinker:
    case Id::xtool:
      return literal_list(value, true);
    case Id::xcompiler:
      // Its value is shell text by definition, so there is no one right way to escape it.
      if (contains_any(value, {"$(", "`"})) return std::nullopt;
      return std::string(value);
    default:
      break;
  }
  // nvcc checks architectures and writes dependency files itself. Other values go to the shell and to nvcc alike.
  const bool reaches_shell = !is_one_of(option.short_name, {"arch", "code", "gencode", "MF", "MT"});
  if (reaches_shell && has_any(value, kExpanding)) return std::nullopt;
  return std::string(value);
}

/// For a word that is not the separate value of an option.
std::optional<std::string> literal_word(const std::string& word, const Grammar::Match& match, const CommandLine& line) {
  if (match.option != nullptr && match.value) {
    const auto value = literal_value(*match.option, *match.value);
    if (!value) return std::nullopt;
    return word.substr(0, word.size() - match.value->size()) + *value;
  }
  if (word.starts_with('-')) {
    const bool is_live = has_any(word, kExpanding) || has_any(word, kOperators);
    return is_live && forwards(line) ? host_compiler_argument(word) : word;
  }
  const bool is_accepted_input = input_kind(word) != Id::odd_input || line.has(Id::language);
  if (is_accepted_input && has_any(word, kExpanding)) return std::nullopt;
  return word;
}

}  // namespace

std::optional<Words> as_literal_arguments(Words words, const CommandLine& line) {
  const Option* awaiting_value = nullptr;
  for (std::string& word : words) {
    std::optional<std::string> literal;
    if (awaiting_value != nullptr) {
      literal = literal_value(*awaiting_value, word);
      awaiting_value = nullptr;
    } else {
      Grammar::Match match;
      if (word.starts_with('-')) match = line.grammar().match(word);
      if (match.option != nullptr && !match.value && match.option->needs_value()) awaiting_value = match.option;
      literal = literal_word(word, match, line);
    }
    if (!literal) return std::nullopt;
    word = std::move(*literal);
  }
  return words;
}

}  // namespace shim
