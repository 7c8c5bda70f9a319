// Linker flags in gcc's spelling, or given to the wrong tool.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/link_order.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// Whether a bare flag of the linker stops this line. It is left when CMake removes a repeated -Xlinker.
bool is_fatal_linker_flag(std::string_view word, const CommandLine& line) {
  if (!has_trait(word, Trait::linker_only) || line.has(Id::forward_to_linker)) return false;
  if (!forwards(line)) return true;
  // A forwarded flag goes to gcc, which accepts -Bstatic and -Bdynamic because it reads them as its own -B.
  return phase_of(line) == Phase::link && !word.starts_with("-B");
}

/// Whether nvcc rejects a -Wl flag. It accepts one that it forwards to the compiler, or to a linker that does not run.
bool is_fatal_wl_flag(const CommandLine& line) {
  return !forwards(line) && (!line.has(Id::forward_to_linker) || phase_of(line) == Phase::link);
}

/// The linker's words in the argument at `index`, if they cannot reach the linker as they are written.
std::optional<Words> misrouted_words(size_t index, const CommandLine& line) {
  const Argument& argument = line[index];
  if (argument.id == Id::xlinker) {
    std::string_view value = argument.value;
    if (!value.starts_with('-')) value = trim(value, "\"' ");
    if (phase_of(line) == Phase::link && value.starts_with("-Wl,")) return linker_words_of(value);
  } else if (argument.word.starts_with("-Wl,")) {
    if (is_fatal_wl_flag(line)) return linker_words_of(argument.word);
  } else if (is_fatal_linker_flag(argument.word, line)) {
    return argument.words();
  }
  return std::nullopt;
}

/// The words of "-rpath DIR" or "-Wl,-rpath DIR", whose value nvcc takes for a file. gcc keeps the two together.
std::optional<Words> words_with_detached_value(size_t index, const CommandLine& line) {
  if (line[index].id != Id::unknown || index + 1 == line.size()) return std::nullopt;
  const std::string_view word = line[index].word;
  const Argument& next = line[index + 1];
  if (next.id != Id::odd_input && next.id != Id::library_file) return std::nullopt;

  // A line that forwards -Wl may build, unless nvcc rejects the value as an input.
  const bool wl_fails = !forwards(line) || (next.id == Id::odd_input && !line.has(Id::language));
  Words words;
  if (has_trait(word, Trait::linker_only)) words.emplace_back(word);
  if (word.starts_with("-Wl,") && wl_fails) words = linker_words_of(word);
  if (words.empty() || !has_trait(words.back(), Trait::linker_value_follows)) return std::nullopt;
  words.emplace_back(next.word);
  return words;
}

/// Whether the argument is an -Xlinker with a flag of the host compiler that the linker rejects.
bool stops_the_linker(const Argument& argument, const CommandLine& line) {
  if (argument.id != Id::xlinker || phase_of(line) != Phase::link) return false;
  if (contains(argument.value, ",") || has_blank(argument.value)) return false;
  if (!has_trait(argument.value, Trait::host_only)) return false;
  // With -shared, ld reads -fPIC as its own -f with a value, and the line builds.
  return !argument.value.starts_with("-f") || find_option(line, "shared") == nullptr;
}

}  // namespace

Changes rules::linker_flag(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed linker flags to the linker, in order with their libraries"};
  std::vector<LinkerWords> items;
  for (const size_t i : line.all({Id::unknown, Id::xlinker})) {
    if (auto with_value = words_with_detached_value(i, line)) {
      items.push_back({i, std::move(*with_value)});
      change.remove(i + 1);
    } else if (auto words = misrouted_words(i, line)) {
      items.push_back({i, std::move(*words)});
    } else if (stops_the_linker(line[i], line)) {
      change.replace(i, {host_compiler_argument(line[i].value)});
    }
  }
  send_to_linker(items, line, change);
  return if_any(std::move(change));
}

}  // namespace shim
