// The value of a flag for another tool, which lacks an -Xcompiler or -Xlinker of its own and so counts as a file.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Whether `owner` ends with a linker flag that still needs its value, as -Xlinker -rpath and -Xcompiler -Wl,-rpath do.
bool ends_with_open_linker_flag(const Argument& owner, const CommandLine& line) {
  if (owner.id == Id::xlinker) {
    return has_trait(owner.value.substr(owner.value.rfind(',') + 1), Trait::linker_value_follows);
  }
  if (owner.id != Id::xcompiler) return false;
  const Words words = host_words_of(owner, line);
  return has(words, "-Wl") && has_trait(words.back(), Trait::linker_value_follows);
}

/// What to write for `word`, which follows `owner` and was meant as part of it.
std::optional<Words> attached(const Argument& owner, std::string_view word, const CommandLine& line) {
  if (ends_with_open_linker_flag(owner, line)) {
    if (const auto argument = linker_argument(word)) return Words{*argument};
  } else if (owner.id == Id::xcompiler) {
    if (ends_with_open_host_flag(owner, line)) return Words{host_compiler_argument(word)};
    // A -Wl list whose commas are escaped reaches the host compiler whole, so its value must take the same route.
    const Words words = host_words_of(owner, line);
    const std::string last = words.empty() ? "" : words.back();
    if (last.starts_with("-Wl,") && has_trait(last.substr(last.rfind(',') + 1), Trait::linker_value_follows)) {
      return Words{host_compiler_argument("-Xlinker"), host_compiler_argument(word)};
    }
  } else if (owner.id == Id::xtool) {
    const bool open = owner.value.starts_with('-') && !contains(owner.value, "=") &&
                      !starts_with_any(owner.value, {"-v", "--verbose", "-O", "-w", "--warn"});
    const bool simple = is_shell_plain(word) && word.find_first_of("/.") == std::string_view::npos;
    if (open && simple) return Words{std::string(owner.name()), replace_all_copy(std::string(word), ",", "\\,")};
  } else if (owner.id == Id::other_switch) {
    if (is_one_of(owner.word, {"-MD", "-MMD"}) && word.ends_with(".d")) return Words{"-MF", std::string(word)};
    if (word == "true") return Words();
  }
  return std::nullopt;
}

/// In -Xlinker -soname libk.so the value looks like a library, but it is the output's name and so does not exist yet.
void reattach_library_names(const CommandLine& line, const Facts& facts, Change& change) {
  for (const size_t i : line.all(Id::library_file)) {
    if (i == 0 || !ends_with_open_linker_flag(line[i - 1], line) || facts.files.exists(line[i].word)) continue;
    if (const auto argument = linker_argument(line[i].word)) change.replace(i, {*argument});
  }
}

}  // namespace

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
  reattach_library_names(line, facts, change);
  return if_any(std::move(change));
}

}  // namespace shim
