// Linker flags in gcc's spelling. nvcc regroups a link line as host flags, files, -Xlinker items and -l libraries,
// so a flag that acts on the libraries after it needs those libraries among the -Xlinker items too.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// Linker words that one argument stands for.
struct LinkerFlag {
  size_t index = 0;
  Words words;
  bool takes_next = false;

  bool is_positional() const { return std::ranges::any_of(words, is_positional_linker_flag); }
};

/// nvcc already puts the whole link in one group, and not every linker nests them.
bool is_group_flag(std::string_view word) {
  return is_one_of(word, {"--start-group", "--end-group", "-start-group", "-end-group", "-(", "-)"});
}

/// Builds quote $ORIGIN once more for nvcc's shell, which -Xlinker has no need of.
std::string without_origin_quoting(std::string_view item) {
  if (!contains_any(item, {"$ORIGIN", "${ORIGIN}"})) return std::string(item);
  return replace_all(replace_all(item, "\\", ""), "'", "");
}

Words words_of_wl(std::string_view flag) {
  Words words;
  for (const auto item : split(flag, ", ")) {
    // A blank separates items only before another flag.
    const bool same_item = !words.empty() && item.data()[-1] == ' ' && !item.starts_with('-');
    if (same_item) {
      words.back() += fmt::format(" {}", item);
    } else if (item != "-Wl" && !is_group_flag(item)) {
      words.push_back(without_origin_quoting(item));
    }
    // An empty variable left -rpath without its value, and it would take the next word of the link.
    const auto rest = flag.substr(static_cast<size_t>(item.data() - flag.data()) + item.size());
    if ((rest == "," || rest.starts_with(",,")) && linker_flag_takes_value(item)) words.pop_back();
  }
  return words;
}

/// "-rpath DIR" or "-Wl,-rpath DIR", whose value nvcc takes for a file. gcc keeps the order, so the second works there.
std::optional<LinkerFlag> with_detached_value(size_t index, const CommandLine& line) {
  if (index + 1 == line.size()) return std::nullopt;
  const std::string_view word = line[index].word;
  const Argument& next = line[index + 1];
  if (next.id != Id::odd_input && next.id != Id::library_file) return std::nullopt;
  // Forwarded, only a word that nvcc rejects shows the fault.
  const bool wl_fails = !forwards(line) || (next.id == Id::odd_input && !line.has(Id::language));
  Words words;
  if (is_one_of(word, {"-rpath", "-soname"})) words.emplace_back(word);
  if (word.starts_with("-Wl,") && wl_fails) words = words_of_wl(word);
  if (words.empty() || !linker_flag_takes_value(words.back())) return std::nullopt;
  words.emplace_back(next.word);
  return LinkerFlag{index, std::move(words), true};
}

std::optional<LinkerFlag> read_flag(size_t index, const CommandLine& line) {
  const Argument& argument = line[index];
  const bool links = phase_of(line) == Phase::link;
  if (argument.id == Id::xlinker) {
    const auto value = argument.value.starts_with('-') ? argument.value : trim(argument.value, "\"' ");
    return links && value.starts_with("-Wl,") ? std::optional(LinkerFlag{index, words_of_wl(value)}) : std::nullopt;
  }
  if (auto flag = with_detached_value(index, line)) return flag;
  // CMake drops a repeated -Xlinker. Forwarded, its value would stop gcc, which has only -B of these.
  const bool lost_its_option = is_linker_flag(argument.word) && !(forwards(line) && argument.word.starts_with("-B"));
  if (lost_its_option && !line.has(Id::forward_to_linker) && (links || !forwards(line))) {
    return LinkerFlag{index, {std::string(argument.word)}};
  }
  if (forwards(line) || (line.has(Id::forward_to_linker) && !links)) return std::nullopt;
  if (argument.word.starts_with("-Wl,")) return LinkerFlag{index, words_of_wl(argument.word)};
  return std::nullopt;
}

/// -Xlinker keeps the order, so -Xcompiler serves only for words that it cannot carry.
Words arguments_for(const Words& words, bool through_driver) {
  Words direct;
  Words indirect;
  for (const auto& word : words) {
    if (const auto argument = linker_argument(word)) direct.push_back(*argument);
    append(indirect, Words{host_compiler_argument("-Xlinker"), host_compiler_argument(word)});
  }
  return through_driver || direct.size() != words.size() ? indirect : direct;
}

/// The device link still has to see a static library, which may hold device code.
Words library_among_flags(const Argument& library, const CommandLine& line) {
  Words arguments;
  for (const auto& name : library.is_input() ? library.words() : paths_of(library, line)) {
    const std::string word = library.is_input() ? name : fmt::format("-l{}", name);
    const auto for_linker = linker_argument(word);
    if (!for_linker) return library.words();
    arguments.push_back(*for_linker);
    if (!library.is_input() || word.ends_with(".a")) {
      arguments.push_back(linker_argument(word, "-Xnvlink").value_or(""));
    }
  }
  return arguments;
}

/// The libraries that positional flags act on: from the first such flag to the last, or on to the end if that one
/// does not restore the default.
std::vector<uint32_t> enclosed_libraries(std::vector<LinkerFlag> flags, const CommandLine& line) {
  std::erase_if(flags, [](const LinkerFlag& flag) { return !flag.is_positional(); });
  if (flags.empty() || phase_of(line) != Phase::link) return {};
  // The other half of a pair may already be an -Xlinker.
  for (const size_t i : line.all(Id::xlinker)) {
    if (is_positional_linker_flag(line[i].value)) flags.push_back({i, {std::string(line[i].value)}});
  }
  const size_t first = std::ranges::min(flags, {}, &LinkerFlag::index).index;
  const LinkerFlag last = std::ranges::max(flags, {}, &LinkerFlag::index);
  const bool open = contains_any(join(last.words, " "), {"--whole-archive", "-no-as-needed", "-Bstatic"});
  auto libraries = line.all({Id::library_file, Id::library});
  std::erase_if(libraries, [&](size_t i) { return i < first || (i > last.index && !(open && line[i].is_input())); });
  return libraries;
}

/// With -shared, ld reads -fPIC as -f with a value.
bool stops_the_linker(const Argument& argument, const CommandLine& line) {
  if (argument.id != Id::xlinker || phase_of(line) != Phase::link) return false;
  if (!is_driver_only_flag(argument.value) || contains(argument.value, ",") || has_blank(argument.value)) return false;
  return !argument.value.starts_with("-f") || find_option(line, "shared") == nullptr;
}

}  // namespace

Changes rules::linker_flag(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed linker flags to the linker, in order with their libraries"};
  std::vector<LinkerFlag> flags;
  for (const size_t i : line.all({Id::unknown, Id::xlinker})) {
    if (auto flag = read_flag(i, line)) {
      flags.push_back(std::move(*flag));
    } else if (stops_the_linker(line[i], line)) {
      change.replace(i, {host_compiler_argument(line[i].value)});
    }
  }
  auto libraries = enclosed_libraries(flags, line);
  for (const auto& flag : flags) {
    if (flag.takes_next) std::erase(libraries, flag.index + 1);
  }
  // nvcc needs one input file. The flags before that one then go in front of it, through the compiler driver.
  const auto is_file = [&](size_t i) { return line[i].is_input(); };
  size_t kept_file = 0;
  if (const auto files = static_cast<size_t>(std::ranges::count_if(libraries, is_file));
      files > 0 && files == input_count(line)) {
    kept_file = *std::ranges::find_if(libraries, is_file);
    std::erase(libraries, kept_file);
  }
  for (const auto& flag : flags) {
    change.replace(flag.index, arguments_for(flag.words, flag.index < kept_file));
    if (flag.takes_next) change.remove(flag.index + 1);
  }
  for (const size_t i : libraries) change.replace(i, library_among_flags(line[i], line));
  return if_any(std::move(change));
}

}  // namespace shim
