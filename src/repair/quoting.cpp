// Words that a shell, CMake or an editor left with extra characters, or joined.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string_view without_outer_quotes(std::string_view text) {
  for (const std::string_view quote : {"\\\"", "\"", "'"}) {
    if (text.size() < 2 * quote.size() || !text.starts_with(quote) || !text.ends_with(quote)) continue;
    const auto inside = text.substr(quote.size(), text.size() - 2 * quote.size());
    if (!contains(inside, quote)) return inside;
  }
  return text;
}

/// Strips blanks, a BOM, CMake's SHELL: and enclosing quotes, in any nesting.
std::string_view unwrapped(std::string_view text) {
  for (size_t size = std::string_view::npos; size != text.size();) {
    size = text.size();
    text = without_outer_quotes(trim(without_bom(text)));
    if (text.starts_with("SHELL:")) text = after(text, ":");
  }
  return text;
}

/// Undoes what web pages and word processors do to flags.
std::string with_ascii_punctuation(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> table[] = {
      {"\u2010", "-"}, {"\u2011", "-"},  {"\u2012", "-"},  {"\u2013", "-"}, {"\u2014", "--"}, {"\u2212", "-"},
      {"\u00A0", " "}, {"\u201C", "\""}, {"\u201D", "\""}, {"\u2018", "'"}, {"\u2019", "'"}};
  std::string plain(text);
  if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return plain;
  for (const auto& [from, to] : table) plain = replace_all(plain, from, to);
  return plain;
}

std::optional<std::string> cleaned_input(std::string_view word, const Facts& facts) {
  const std::string bare(unwrapped(word));
  if (facts.files.exists(bare) || starts_with_any(bare, {"-", "@"})) return bare;
  const std::string ascii(unwrapped(with_ascii_punctuation(bare)));
  if (ascii.starts_with('-')) return ascii;
  // A quotation that a shell did not see spans several words: "-O2 and -g".
  const auto opened = ascii.substr(std::min<size_t>(1, ascii.size()));
  if (starts_with_any(ascii, {"\"-", "'-"}) && !contains(opened, ascii.substr(0, 1))) return opened;
  return std::nullopt;
}

std::string cleaned_option(std::string_view word, const CommandLine& line) {
  // The shell that runs a forwarded flag removes its blanks and quotes, but not a CR.
  if (forwards(line) && !is_nvcc_only(trim(word), line.grammar())) return std::string(trim(word, "\r"));
  const std::string ascii(trim(with_ascii_punctuation(word)));
  const bool unpaired = (ascii.ends_with('"') || ascii.ends_with('\'')) && std::ranges::count(ascii, ascii.back()) == 1;
  return unpaired ? ascii.substr(0, ascii.size() - 1) : ascii;
}

/// A path that names no file because of a CR from a script saved on Windows, or of quotes that no shell saw.
void clean_paths(const CommandLine& line, const Facts& facts, Change& change) {
  for (const Id id :
       {Id::include_path, Id::system_include, Id::pre_include, Id::library_path, Id::library, Id::xlinker}) {
    for (const size_t i : line.all(id)) {
      const auto value = line[i].value;
      if ((!value.ends_with('\r') && !value.ends_with('\'')) || facts.files.exists(std::string(value))) continue;
      const bool for_linker = id == Id::library || id == Id::xlinker;
      const auto clean = trim(value, for_linker ? "\r" : "'\r");
      const bool confirmed = for_linker ? phase_of(line) == Phase::link : facts.files.exists(std::string(clean));
      if (confirmed && clean != value) change.replace(i, line[i].with_value(clean));
    }
  }
}

/// The words of a fused argument. Quotes stay in them when nvcc or a later rule gives them a meaning.
Words words_in(std::string_view text) {
  Words words;
  for (const auto piece : split(text, kBlanks)) {
    const bool open = !words.empty() && (std::ranges::count(words.back(), '"') % 2 != 0 ||
                                         std::ranges::count(words.back(), '\'') % 2 != 0);
    if (open) {
      words.back() += fmt::format(" {}", piece);
    } else {
      words.emplace_back(piece);
    }
  }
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
  const auto is_flag = [](std::string_view piece) { return piece.starts_with('-'); };
  return line.grammar().find(pieces.front()) != nullptr || host_flag_takes_value(pieces.front()) ||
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

Changes rules::empty_argument(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "removed empty arguments, which nvcc takes for files"};
  for (const size_t i : line.all(Id::odd_input)) {
    if (trim(unwrapped(line[i].word), "\\").empty()) change.remove(i);
  }
  return if_any(std::move(change));
}

Changes rules::stray_quoting(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "removed stray blanks, quotes or look-alike characters"};
  for (const size_t i : inputs_of(line)) {
    // Only a word that starts oddly can be a disguised flag with the suffix of a file.
    const auto word = line[i].word;
    const bool starts_like_path = is_shell_plain(word.substr(0, 1)) && !word.starts_with("SHELL:");
    if ((line[i].id != Id::odd_input && starts_like_path) || facts.files.exists(std::string(word))) continue;
    if (const auto clean = cleaned_input(word, facts); clean && *clean != word) change.replace(i, {*clean});
  }
  for (const size_t i : fatal_unknown_options(line)) {
    if (is_shell_plain(line[i].word)) continue;
    if (const auto clean = cleaned_option(line[i].word, line); clean != line[i].word) change.replace(i, {clean});
  }
  for (const size_t i : checked_options(line)) {
    if (!has_bad_value(line[i])) continue;
    const auto clean = trim(line[i].value, " \t\r\n\"'\\");
    if (clean != line[i].value && line[i].option->allows(clean)) change.replace(i, line[i].with_value(clean));
  }
  clean_paths(line, facts, change);
  return if_any(std::move(change));
}

Changes rules::fused_arguments(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "split arguments that arrived as one word"};
  const auto split_up = [&](size_t i) {
    Words words = words_in(line[i].is_separate() ? line[i].value : line[i].word);
    if (line[i].is_separate()) words.emplace(words.begin(), line[i].word);
    if (words != line[i].words()) change.replace(i, std::move(words));
  };
  auto rejected = checked_options(line);
  std::erase_if(rejected, [&](size_t i) { return !has_bad_value(line[i]); });
  append(rejected, fatal_unknown_options(line));
  for (const size_t i : rejected) {
    if (auto items = cmake_list_in(line[i], line.grammar())) {
      change.replace(i, std::move(*items));
    } else if (line[i].id == Id::unknown ? is_fused_unknown(line[i], line) : has_blank(line[i].value)) {
      split_up(i);
    }
  }
  for (const size_t i : line.all({Id::arch, Id::code, Id::gencode})) {
    if (holds_further_option(line[i].value)) split_up(i);
  }
  for (const size_t i : phase_of(line) == Phase::link ? line.all(Id::library) : std::vector<uint32_t>()) {
    // "-lineinfo -O3" reads as a library called "ineinfo -O3", which only a link misses.
    const auto first = before(before(line[i].word, " "), "\r");
    if (first.size() > 2 && first != line[i].word && line.grammar().find(first) != nullptr) split_up(i);
  }
  for (const size_t i : inputs_of(line)) {
    if (is_fused_input(line[i].word, facts)) split_up(i);
  }
  return if_any(std::move(change));
}

}  // namespace shim
