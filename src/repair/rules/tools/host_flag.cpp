// Flags for the host compiler that were given to nvcc itself.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// A misspelt nvcc option should fail with nvcc's message, which names it, rather than in gcc.
bool is_nvcc_typo(std::string_view word, const Grammar& grammar) {
  const auto name = before(word, "=").substr(1);
  if (!starts_with_any(name, {"max", "forw", "Wno-deprecated-gpu", "Wno-deprecated-decl"})) return false;
  return closest(name, grammar.names()).has_value();
}

bool needs_wrapping(size_t index, const CommandLine& line, bool has_separate_value) {
  const auto word = line[index].word;
  if (!has_trait(word, Trait::host) || is_nvcc_typo(word, line.grammar())) return false;
  if (forwards(line)) return has_separate_value;
  if (line.has(Id::forward_to_linker)) {
    return has_separate_value || (phase_of(line) == Phase::link && has_trait(word, Trait::host_only));
  }
  return true;
}

/// The host compiler sees only host code, so the two sides of one source would disagree about a type.
Change pass_on_with_warning(size_t index, const CommandLine& line) {
  Change change{Effect::alteration,
                fmt::format("{} applies to host code only, so device code may lay out or read a type differently\n"
                            "help: remove the flag, or check the types that host and device code share",
                            in_quotes(line[index].word))};
  return change.replace(index, {host_compiler_argument(line[index].word)});
}

}  // namespace

Changes rules::host_flag(const CommandLine& line, const Facts& /*facts*/) {
  Changes changes;
  Change change{Effect::respelling, "passed host flags to the host compiler"};
  size_t next_free = 0;
  for (const size_t i : line.all(Id::unknown)) {
    if (i < next_free) continue;
    const bool takes_value = has_trait(line[i].word, Trait::host_value_follows) && i + 1 < line.size();
    // Forwarding carries a value along only if that is an unknown option too.
    if (!needs_wrapping(i, line, takes_value && line[i + 1].id != Id::unknown)) continue;
    if (compiles_cuda(line) && has_trait(line[i].word, Trait::changes_types)) {
      changes.push_back(pass_on_with_warning(i, line));
      continue;
    }
    change.replace(i, {host_compiler_argument(line[i].word)});
    if (takes_value) {
      change.replace(i + 1, line[i + 1].releasing_value({host_compiler_argument(line[i + 1].word)}));
      next_free = i + 2;
    }
  }
  if (!change.edits.empty()) changes.push_back(std::move(change));
  return changes;
}

}  // namespace shim
