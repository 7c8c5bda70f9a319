// Several arguments that arrived as one word.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Splits at the blanks that no quotation encloses, and keeps the quotes.
Words split_outside_quotes(std::string_view text) {
  Words words;
  bool in_word = false;
  char open_quote = 0;
  for (const char c : text) {
    if (is_blank(c) && open_quote == 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    words.back() += c;
    if (c == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (c == '"' || c == '\'')) {
      open_quote = c;
    }
  }
  return words;
}

/// The words of a fused argument. Quotes go if they only held a word together, and stay if they are part of a macro or
/// protect a comma.
Words words_in(std::string_view text) {
  Words words = split_outside_quotes(text);
  for (auto& word : words) {
    const auto unquoted = shell_split(word);
    const bool only_groups = has_blank(word) || without_outer_quotes(word).size() != word.size();
    if (only_groups && !contains(word, ",") && unquoted.well_formed) word = unquoted.words.front();
  }
  return words;
}

bool is_fused_unknown(const Argument& argument, const CommandLine& line) {
  if (!has_blank(argument.word)) return false;
  const auto pieces = split(argument.word, kBlanks);
  const auto for_nvcc = [&](std::string_view piece) {
    return is_nvcc_only(piece, line.grammar()) || is_one_of(piece, {"-c", "-dc"});
  };
  if (forwards(line)) return std::ranges::any_of(pieces, for_nvcc) || contains(trim(argument.word), "\n");
  // In -fdebug-prefix-map=/my dir=. the blank belongs to the value.
  const auto is_flag = [](std::string_view piece) { return piece.size() > 1 && piece.starts_with('-'); };
  return line.grammar().find(pieces.front()) != nullptr || has_trait(pieces.front(), Trait::host_value_follows) ||
         std::any_of(pieces.begin() + 1, pieces.end(), is_flag) || input_kind(pieces.back()) == Id::cuda_source ||
         pieces.front().find_first_of("=,/") == std::string_view::npos;
}

/// Several files in one word, as a quoted "$OBJECTS" gives.
bool is_fused_input(std::string_view word, const Facts& facts) {
  if (!contains(word, " ") || facts.files.exists(std::string(word))) return false;
  const Words pieces = words_in(word);
  return pieces.size() > 1 && facts.files.exists(pieces.front()) && input_kind(pieces.front()) != Id::odd_input;
}

/// A CMake list that was passed on as a string: "-O3;-g" or "-gencode;arch=…".
std::optional<Words> cmake_list_in(const Argument& argument, const Grammar& grammar) {
  if (argument.is_separate() || !contains(argument.word, ";")) return std::nullopt;
  const auto items = split(argument.word, ";");
  const bool is_list = items.size() == 1 || items[1].starts_with('-') || grammar.find(items[0]) != nullptr;
  return is_list ? std::optional(Words(items.begin(), items.end())) : std::nullopt;
}

bool holds_further_option(std::string_view value) { return contains_any(trim(value), {" -", "\t-", "\n-"}); }

}  // namespace

Changes rules::fused_arguments(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "split arguments that arrived as one word"};
  const auto split_up = [&](size_t i) {
    Words words = words_in(line[i].is_separate() ? line[i].value : line[i].word);
    if (line[i].is_separate()) words.emplace(words.begin(), line[i].word);
    if (words != line[i].words()) replace_with_text(change, i, std::move(words), line);
  };
  auto rejected = checked_options(line);
  std::erase_if(rejected, [&](size_t i) { return !has_bad_value(line[i]); });
  append(rejected, fatal_unknown_options(line));
  for (const size_t i : rejected) {
    if (auto items = cmake_list_in(line[i], line.grammar())) {
      replace_with_text(change, i, std::move(*items), line);
    } else if (line[i].id == Id::unknown ? is_fused_unknown(line[i], line) : has_blank(line[i].value)) {
      split_up(i);
    }
  }
  for (const size_t i : line.all({Id::arch, Id::code, Id::gencode})) {
    if (holds_further_option(line[i].value)) split_up(i);
  }
  for (const size_t i : line.all(Id::library)) {
    // "-lineinfo -O3" reads as a library called "ineinfo -O3", which only a link misses.
    if (phase_of(line) != Phase::link) break;
    const auto first = before(before(line[i].word, " "), "\r");
    if (first.size() > 2 && first != line[i].word && line.grammar().find(first) != nullptr) split_up(i);
  }
  for (const size_t i : inputs_of(line)) {
    if (is_fused_input(line[i].word, facts)) split_up(i);
  }
  return if_any(std::move(change));
}

}  // namespace shim
