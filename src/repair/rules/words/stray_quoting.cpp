// Words that a shell, CMake or an editor left with extra characters.

#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// What web pages and word processors put in the place of an ASCII character.
struct LookAlike {
  std::string_view text;
  std::string_view ascii;
};

constexpr LookAlike kLookAlikes[] = {{"\u2010", "-"},  {"\u2011", "-"}, {"\u2012", "-"}, {"\u2013", "-"},
                                     {"\u2014", "--"}, {"\u2212", "-"}, {"\u00A0", " "}, {"\u201C", "\""},
                                     {"\u201D", "\""}, {"\u2018", "'"}, {"\u2019", "'"}};

/// The look-alike that `text` starts with, or null.
const LookAlike* look_alike_at(std::string_view text) {
  for (const LookAlike& candidate : kLookAlikes) {
    if (text.starts_with(candidate.text)) return &candidate;
  }
  return nullptr;
}

/// A value such as a path may really hold these characters. There one counts as punctuation only where it begins or
/// ends a flag or a quotation. `done` is the text before it and `rest` the text after it.
bool is_punctuation_in_value(const LookAlike& found, std::string_view done, std::string_view rest) {
  if (found.ascii.starts_with('-')) return has(std::string_view(", "), done.back()) && !rest.starts_with(' ');
  if (found.ascii == " ") {
    const LookAlike* next = look_alike_at(rest);
    return rest.empty() || rest.starts_with('-') || (next != nullptr && next->ascii.starts_with('-'));
  }
  const bool closes = std::ranges::count(done, found.ascii.front()) % 2 != 0;
  if (closes) return rest.empty() || rest.starts_with(' ');
  return done.ends_with('=');
}

std::string with_ascii_punctuation(std::string_view text) {
  std::string plain;
  bool in_value = false;
  while (!text.empty()) {
    const LookAlike* found = look_alike_at(text);
    if (found == nullptr) {
      in_value = in_value || has(std::string_view("=,/"), text.front());
      plain += text.front();
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(found->text.size());
    const bool is_punctuation = !in_value || is_punctuation_in_value(*found, plain, text);
    plain += is_punctuation ? found->ascii : found->text;
  }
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
      if (confirmed && clean != value) replace_with_text(change, i, line[i].with_value(clean), line);
    }
  }
}

}  // namespace

Changes rules::stray_quoting(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "removed stray blanks, quotes or look-alike characters"};
  for (const size_t i : inputs_of(line)) {
    // Only a word that starts oddly can be a disguised flag with the suffix of a file.
    const auto word = line[i].word;
    const bool starts_like_path = is_shell_plain(word.substr(0, 1)) && !word.starts_with("SHELL:");
    if ((line[i].id != Id::odd_input && starts_like_path) || facts.files.exists(std::string(word))) continue;
    const auto clean = cleaned_input(word, facts);
    if (clean && *clean != word) replace_with_text(change, i, {*clean}, line);
  }
  for (const size_t i : fatal_unknown_options(line)) {
    if (is_shell_plain(line[i].word)) continue;
    const auto clean = cleaned_option(line[i].word, line);
    if (clean != line[i].word) replace_with_text(change, i, {clean}, line);
  }
  for (const size_t i : checked_options(line)) {
    if (!has_bad_value(line[i])) continue;
    const auto clean = trim(line[i].value, " \t\r\n\"'\\");
    if (clean != line[i].value && line[i].option->allows(clean)) change.replace(i, line[i].with_value(clean));
  }
  clean_paths(line, facts, change);
  return if_any(std::move(change));
}

}  // namespace shim
