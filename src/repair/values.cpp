// Options and their values that came apart.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr size_t kMaxPathPieces = 8;

bool is_path_list(Id id) { return id == Id::include_path || id == Id::system_include || id == Id::library_path; }

/// Whether the line changes or fails without the option that was taken for a value.
bool is_missed(const Option& swallowed, size_t index, const CommandLine& line, const Facts& facts) {
  if (swallowed.id > Id::query && swallowed.id <= Id::archive) return phase_of(line) == Phase::link;
  const bool left_its_value = swallowed.arity != Arity::none && line.grammar().find(line[index].value) != nullptr;
  if (!left_its_value || index + 1 == line.size()) return false;
  const Argument& next = line[index + 1];
  return next.id == Id::odd_input || (next.id == Id::unknown && !forwards(line)) || is_stray(line, index + 1, facts) ||
         (next.is_input() && swallowed.id == Id::output);
}

/// nvcc takes any word as a value, so only a line that then cannot build shows that the value was missing.
bool swallowed_an_option(size_t index, const CommandLine& line, const Facts& facts) {
  const Argument& argument = line[index];
  if (has_bad_value(argument)) return true;
  switch (argument.id) {
    case Id::arch:
    case Id::code:
    case Id::gencode:
    case Id::ccbin:
    case Id::define:
      return true;
    case Id::library:
      return phase_of(line) == Phase::link;
    case Id::pre_include:
      return !facts.files.exists(std::string(argument.value));
    case Id::xcompiler:
      if (is_nvcc_only(argument.value, line.grammar())) return true;
      if (!is_one_of(argument.value, {"-c", "-dc", "-dlink", "-o"})) return false;
      break;
    case Id::xlinker:
    case Id::xtool:
      // ptxas and ar have a -c of their own.
      if (argument.value == "-c") {
        return phase_of(line) == Phase::link && line.has(Id::output) && line.last(Id::output)->value.ends_with(".o");
      }
      if (!is_one_of(argument.value, {"-dc", "-o", "-gencode", "-Xcompiler"})) return false;
      break;
    default:
      if (!is_path_list(argument.id) && argument.word != "-MT") return false;
  }
  const Option* swallowed = line.grammar().match(argument.value).option;
  return swallowed != nullptr && is_missed(*swallowed, index, line, facts);
}

/// Whether the line means something definite without this option.
bool can_go_without(const Argument& argument) {
  // Without a value these two are gcc's, which the mistaken-host-flag rule passes on.
  if (argument.id == Id::werror || argument.id == Id::optimize) return false;
  if (argument.id == Id::other_value) return argument.option->numeric || argument.word == "-MT";
  return argument.id != Id::output && argument.id != Id::language && argument.id != Id::options_file &&
         argument.id != Id::other_release;
}

/// Whether the file system confirms `path` as the value of `first`, or as an input.
bool is_confirmed(const std::string& path, const Argument& first, std::string_view first_piece, const Facts& facts) {
  const bool written = first.id == Id::output || (first.option != nullptr && first.option->short_name == "MF");
  if (!written) return facts.files.exists(path);
  const std::string directory = directory_of(path);
  return directory.size() > first_piece.size() && facts.files.is_directory(std::string(directory));
}

bool takes_path(const Argument& argument) {
  return is_path_list(argument.id) || argument.id == Id::pre_include || argument.id == Id::output ||
         argument.id == Id::ccbin || argument.id == Id::keep_dir || argument.id == Id::other_value;
}

/// Joins the argument at `start` with the inputs after it. Returns the last position used.
std::optional<size_t> rejoin(size_t start, const CommandLine& line, const Facts& facts, Changes& changes) {
  const Argument& first = line[start];
  const auto first_piece = first.is_input() ? first.word : first.value;
  std::string path(first_piece);
  std::optional<std::pair<size_t, std::string>> longest;
  for (size_t i = start + 1; i < line.size() && i < start + kMaxPathPieces && line[i].is_input(); ++i) {
    path += fmt::format(" {}", line[i].word);
    // A quotation that no shell saw leaves its quotes in the pieces.
    const std::string unquoted(trim(path, "\"'"));
    if (is_confirmed(unquoted, first, first_piece, facts)) longest = {i, unquoted};
    if (longest && line[i].id != Id::odd_input) break;
    if (longest && !is_stray(line, i + 1, facts)) break;
  }
  if (!longest) return std::nullopt;
  const auto& [end, whole] = *longest;
  const bool listed = !first.is_input() && first.option->arity == Arity::list;
  auto& change = propose(changes, Effect::respelling, fmt::format("rejoined the path {}", in_quotes(whole)));
  change.replace(start, first.is_input() ? Words{whole} : first.with_value(listed ? path_value(whole) : whole));
  for (size_t i = start + 1; i <= end; ++i) change.remove(i);
  return end;
}

/// A -Wl that nvcc cuts at its commas counts too, since later rules turn its items into -Xlinker.
bool ends_with_open_linker_flag(const Argument& owner, const CommandLine& line) {
  if (owner.id == Id::xlinker) return linker_flag_takes_value(owner.value.substr(owner.value.rfind(',') + 1));
  if (owner.id != Id::xcompiler) return false;
  const Words words = host_words_of(owner, line);
  return has(words, "-Wl") && linker_flag_takes_value(words.back());
}

/// What to write for `word`, which follows `owner` and was meant as part of it.
std::optional<Words> attached(const Argument& owner, std::string_view word, const CommandLine& line) {
  if (ends_with_open_linker_flag(owner, line)) {
    if (const auto argument = linker_argument(word)) return Words{*argument};
  } else if (owner.id == Id::xcompiler) {
    const Words words = host_words_of(owner, line);
    if (!words.empty() && host_flag_takes_value(words.back())) return Words{host_compiler_argument(word)};
  } else if (owner.id == Id::xtool) {
    const bool open = owner.value.starts_with('-') && !contains(owner.value, "=") &&
                      !starts_with_any(owner.value, {"-v", "--verbose", "-O", "-w", "--warn"});
    const bool simple = is_shell_plain(word) && word.find_first_of("/.") == std::string_view::npos;
    if (open && simple) return Words{std::string(owner.name()), replace_all(word, ",", "\\,")};
  } else if (owner.id == Id::other_switch) {
    if (is_one_of(owner.word, {"-MD", "-MMD"}) && word.ends_with(".d")) return Words{"-MF", std::string(word)};
    if (word == "true") return Words();
  }
  return std::nullopt;
}

}  // namespace

Changes rules::missing_value(const CommandLine& line, const Facts& facts) {
  Changes changes;
  for (const size_t i : line.doubtful_values()) {
    const Argument& argument = line[i];
    if (!can_go_without(argument) || (argument.is_separate() && !swallowed_an_option(i, line, facts))) continue;
    // An architecture that is missing was to be detected, which the architectures rule does.
    const bool has_others =
        line.all({Id::arch, Id::gencode}).size() > 1 || starts_with_any(argument.value, {"-gencode", "-arch"});
    const bool names_architecture = (argument.id == Id::arch || argument.id == Id::gencode) && !has_others;
    Words words = names_architecture ? Words{fmt::format("{}=", argument.word)} : Words();
    if (argument.is_separate()) words.emplace_back(argument.value);
    propose(changes, names_architecture ? Effect::respelling : Effect::alteration,
            fmt::format("{} has no value, probably from an empty variable{}", argument.word,
                        names_architecture ? "" : "; dropped it"))
        .replace(i, std::move(words));
  }
  return changes;
}

Changes rules::split_path(const CommandLine& line, const Facts& facts) {
  Changes changes;
  size_t next_free = 0;
  for (const size_t i : stray_inputs(line, facts)) {
    if (i < next_free) continue;
    auto end = i > next_free && takes_path(line[i - 1]) ? rejoin(i - 1, line, facts, changes) : std::nullopt;
    if (!end) end = rejoin(i, line, facts, changes);
    if (!end && i > next_free && line[i - 1].is_input()) end = rejoin(i - 1, line, facts, changes);
    if (end) next_free = *end + 1;
  }
  return changes;
}

Changes rules::detached_value(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "gave an option back the word that nvcc takes for a file"};
  for (const size_t i : line.all(Id::odd_input)) {
    // With -x, a file of any name is a source.
    const std::string word(line[i].word);
    const bool is_source = line.has(Id::language) && facts.files.exists(word) && !facts.files.is_directory(word);
    if (i == 0 || is_source || word == "-") continue;
    if (const Argument& owner = line[i - 1]; owner.id == Id::ccbin && is_launcher_name(base_name(owner.value))) {
      change.replace(i - 1, owner.with_value(line[i].word)).remove(i);
    } else if (auto words = attached(owner, line[i].word, line)) {
      change.replace(i, std::move(*words));
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
