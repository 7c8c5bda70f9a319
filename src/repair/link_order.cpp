#include "nvcc_shim/repair/link_order.hpp"

#include <map>

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/cmdline/queries.hpp"

namespace shim {
namespace {

/// Builds quote $ORIGIN once more for nvcc's shell, as '$ORIGIN' or \$ORIGIN. -Xlinker has no need of that.
std::string without_origin_quoting(std::string_view item) {
  if (!contains_any(item, {"$ORIGIN", "${ORIGIN}"})) return std::string(item);
  std::string text(item);
  while (contains(text, "\\$")) text = replace_all_copy(text, "\\$", "$");
  const bool opens_quotation = text.starts_with('\'') || contains_any(text, {"='", "'$"});
  if (opens_quotation && std::ranges::count(text, '\'') % 2 == 0) std::erase(text, '\'');
  return text;
}

/// Adds the words in one item of a -Wl list. A blank separates words only before another flag.
void add_linker_words(std::string_view item, Words& words) {
  while (!item.empty()) {
    const std::string_view word = before(item, " -");
    item.remove_prefix(std::min(word.size() + 1, item.size()));
    const std::string_view text = trim(word, " ");
    // nvcc already puts the whole link in one group, and not every linker nests them.
    if (text.empty() || text == "-Wl" || has_trait(text, Trait::group)) continue;
    const std::string_view flag = before(text, " ");
    if (flag != text && has_trait(flag, Trait::linker_value_follows)) {
      append(words, Words{std::string(flag), without_origin_quoting(trim(after(text, " "), " "))});
    } else {
      words.push_back(without_origin_quoting(text));
    }
  }
}

/// Whether the place of a linker word among the libraries matters.
bool has_place_among_libraries(std::string_view word) {
  if (word.starts_with('-')) return word.starts_with("-l") || has_trait(word, Trait::positional);
  return input_kind(word) == Id::library_file || is_versioned_library(word);
}

/// The same for any of `words`. The value of a flag, as in -soname libk.so, is not a library.
bool any_has_place_among_libraries(const Words& words, bool starts_with_value = false) {
  bool is_value = starts_with_value;
  for (const std::string& word : words) {
    if (!is_value && has_place_among_libraries(word)) return true;
    is_value = !is_value && has_trait(word, Trait::linker_value_follows);
  }
  return false;
}

bool is_replaced(size_t index, const Change& change) {
  return std::ranges::any_of(change.edits, [&](const Edit& edit) { return edit.index == index && !edit.inserts; });
}

/// The positions of the present and future -Xlinker items whose place matters, ascending.
std::vector<size_t> ordered_items(const std::vector<LinkerWords>& items, const CommandLine& line) {
  std::map<size_t, Words> words_at;
  for (const size_t i : line.all(Id::xlinker)) append(words_at[i], split(line[i].value, ","));
  for (const LinkerWords& item : items) words_at[item.index] = item.words;

  std::vector<size_t> positions;
  bool awaits_value = false;
  for (const auto& [index, words] : words_at) {
    if (any_has_place_among_libraries(words, awaits_value)) positions.push_back(index);
    awaits_value = !words.empty() && has_trait(words.back(), Trait::linker_value_follows);
  }
  return positions;
}

/// The library files and -l options that must become -Xlinker items to stay in order, ascending.
std::vector<size_t> libraries_to_move(const std::vector<size_t>& ordered, const CommandLine& line,
                                      const Change& change) {
  // A file would overtake any -Xlinker item or -l before it.
  size_t first_late = line.size();
  if (!ordered.empty()) first_late = ordered.front();
  if (line.has(Id::library)) first_late = std::min<size_t>(first_late, line.all(Id::library).front());
  std::vector<size_t> moved;
  for (const size_t i : line.all(Id::library_file)) {
    if (i > first_late && !is_replaced(i, change)) moved.push_back(i);
  }

  // An -l would be overtaken by any -Xlinker item after it.
  size_t last_item = 0;
  if (!ordered.empty()) last_item = ordered.back();
  if (!moved.empty()) last_item = std::max(last_item, moved.back());
  for (const size_t i : line.all(Id::library)) {
    if (i < last_item) moved.push_back(i);
  }
  std::ranges::sort(moved);
  return moved;
}

/// nvcc refuses a link with no input file. If every one is to move, this takes the first out of `moved` and returns its
/// position. Otherwise it returns 0.
size_t keep_one_input(std::vector<size_t>& moved, const CommandLine& line) {
  const auto is_file = [&](size_t i) { return line[i].is_input(); };
  const auto files = static_cast<size_t>(std::ranges::count_if(moved, is_file));
  if (files == 0 || files < input_count(line) - line.all(Id::odd_input).size()) return 0;
  const size_t kept = *std::ranges::find_if(moved, is_file);
  std::erase(moved, kept);
  return kept;
}

/// Arguments of nvcc for words of the linker. Those that go through the host compiler come before all files; that route
/// also serves for words that -Xlinker cannot carry.
Words linker_arguments(const Words& words, bool before_files) {
  Words direct;
  Words through_compiler;
  for (const std::string& word : words) {
    if (const auto argument = linker_argument(word)) direct.push_back(*argument);
    append(through_compiler, Words{host_compiler_argument("-Xlinker"), host_compiler_argument(word)});
  }
  if (before_files || direct.size() != words.size()) return through_compiler;
  return direct;
}

Words moved_library(const Argument& library, bool before_files, const CommandLine& line) {
  Words words;
  if (library.is_input()) {
    words = library.words();
  } else {
    for (const std::string& name : paths_of(library, line)) words.push_back("-l" + name);
  }
  Words arguments = linker_arguments(words, before_files);
  // The device link still has to see a static library, which may hold device code.
  for (const std::string& word : words) {
    const auto for_device_link = linker_argument(word, "-Xnvlink");
    if (for_device_link && (word.starts_with("-l") || word.ends_with(".a"))) arguments.push_back(*for_device_link);
  }
  return arguments;
}

}  // namespace

Words linker_words_of(std::string_view wl_flag) {
  Words words;
  for (size_t start = 0; start <= wl_flag.size();) {
    const std::string_view item = before(wl_flag.substr(start), ",");
    // An empty variable left a flag such as -rpath without its value, and it would take the next word of the link.
    if (item.empty() && !words.empty() && has_trait(words.back(), Trait::linker_value_follows)) words.pop_back();
    add_linker_words(item, words);
    start += item.size() + 1;
  }
  return words;
}

void send_to_linker(const std::vector<LinkerWords>& items, const CommandLine& line, Change& change) {
  if (items.empty()) return;
  std::vector<size_t> moved;
  if (phase_of(line) == Phase::link) moved = libraries_to_move(ordered_items(items, line), line, change);
  const size_t kept_input = keep_one_input(moved, line);

  for (const LinkerWords& item : items) {
    Words arguments = item.other_arguments;
    append(arguments, linker_arguments(item.words, item.index < kept_input));
    change.replace(item.index, std::move(arguments));
  }
  for (const size_t i : moved) change.replace(i, moved_library(line[i], i < kept_input, line));
}

}  // namespace shim
