// Flags for the host compiler that were given to nvcc itself.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

bool is_host_optimisation(const Argument& argument) {
  return is_one_of(argument.word, {"-Os", "-Og", "-Oz", "-Ofast"});
}

/// `words`, then the word that `argument` took for its value.
Words releasing_value(Words words, const Argument& argument) {
  if (argument.is_separate()) words.emplace_back(argument.value);
  return words;
}

bool lacks_own_value(const Argument& argument) {
  return argument.shape == Argument::Shape::missing_value || (argument.is_separate() && has_bad_value(argument));
}

void repair_optimisation(const CommandLine& line, Change& change) {
  const auto& positions = line.all(Id::optimize);
  // nvcc puts its own -O after the host flags, where it would beat a later -Os.
  const bool host_level_wins = !positions.empty() && is_host_optimisation(line[positions.back()]);
  for (const size_t i : positions) {
    if (is_host_optimisation(line[i])) {
      change.replace(i, {host_compiler_argument(line[i].word)});
    } else if (line[i].word == "-O" && lacks_own_value(line[i])) {
      change.replace(i, releasing_value(host_level_wins ? Words() : Words{"-O1"}, line[i]));
    } else if (host_level_wins && !has_bad_value(line[i])) {
      change.remove(i);
    }
  }
}

void repair_werror(const CommandLine& line, Change& change) {
  for (const size_t i : line.all(Id::werror)) {
    const Argument& argument = line[i];
    const auto is_own_kind = [&](std::string_view kind) { return argument.option->allows(kind); };
    if (lacks_own_value(argument) && std::ranges::none_of(split(argument.value, ","), is_own_kind)) {
      change.replace(i, releasing_value({host_compiler_argument("-Werror")}, argument));
    } else if (has_bad_value(argument)) {
      Words words;
      for (const auto kind : split(argument.value, ",")) {
        const auto flag =
            kind == "all-warnings" && !argument.option->allows(kind) ? "-Werror" : fmt::format("-Werror={}", kind);
        words.push_back(argument.option->allows(kind) ? flag : host_compiler_argument(flag));
      }
      change.replace(i, std::move(words));
    }
  }
}

/// A misspelt nvcc option should fail with nvcc's message, which names it, rather than in gcc.
bool is_nvcc_typo(std::string_view word, const Grammar& grammar) {
  const auto name = before(word, "=").substr(1);
  if (!starts_with_any(name, {"max", "forw", "Wno-deprecated-gpu", "Wno-deprecated-decl"})) return false;
  return closest(name, grammar.names()).has_value();
}

bool needs_wrapping(size_t index, const CommandLine& line, bool has_separate_value) {
  const auto word = line[index].word;
  if (!is_host_flag(word) || is_nvcc_typo(word, line.grammar())) return false;
  if (forwards(line)) return has_separate_value;
  if (line.has(Id::forward_to_linker)) {
    return has_separate_value || (phase_of(line) == Phase::link && is_driver_only_flag(word));
  }
  return true;
}

}  // namespace

Changes rules::mistaken_host_flag(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed on host flags that nvcc mistakes for its own"};
  repair_optimisation(line, change);
  repair_werror(line, change);
  for (const size_t i : line.all(Id::threads)) {
    if (starts_with_any(line[i].word, {"-traditional", "-trigraphs", "-tp=", "-target"})) {
      const bool with_value = line[i].word == "-target" && i + 1 < line.size();
      change.replace(i, {host_compiler_argument(line[i].word)});
      if (with_value) change.replace(i + 1, {host_compiler_argument(line[i + 1].word)});
    }
  }
  return if_any(std::move(change));
}

Changes rules::host_flag(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed host flags to the host compiler"};
  size_t next_free = 0;
  for (const size_t i : line.all(Id::unknown)) {
    if (i < next_free) continue;
    const bool takes_value = host_flag_takes_value(line[i].word) && i + 1 < line.size();
    // Forwarding carries a value along only if that is an unknown option too.
    if (!needs_wrapping(i, line, takes_value && line[i + 1].id != Id::unknown)) continue;
    next_free = takes_value ? i + 2 : i + 1;
    change.replace(i, {host_compiler_argument(line[i].word)});
    if (takes_value) change.replace(i + 1, releasing_value({host_compiler_argument(line[i + 1].word)}, line[i + 1]));
  }
  return if_any(std::move(change));
}

}  // namespace shim
