// Options that only other CUDA releases have.

#include "nvcc_shim/cmdline/release_options.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

using Fallback = ReleaseOption::Fallback;

/// The same request in this release's terms.
std::optional<Words> translated(const Argument& argument, const ReleaseOption& entry, const Grammar& grammar) {
  const bool valued = entry.option.arity != Arity::none;
  if (entry.fallback == Fallback::rename && grammar.find_own(fmt::format("--{}", entry.detail)) != nullptr) {
    return Words{fmt::format("--{}{}{}", entry.detail, valued ? "=" : "", argument.value)};
  }
  if (entry.fallback == Fallback::implied && to_lower_copy(std::string(argument.value)) == entry.detail) return Words();
  if (entry.fallback == Fallback::assembler) return Words{fmt::format("-Xptxas=--{}", argument.value)};
  if (entry.fallback != Fallback::front_end) return std::nullopt;
  Words words = valued ? Words() : Words{fmt::format("-Xcudafe={}", entry.detail)};
  for (const auto item : split(argument.value, ",")) words.push_back(fmt::format("-Xcudafe={}={}", entry.detail, item));
  return words;
}

/// fatbinary gained -compress-mode when nvcc did.
void drop_fatbinary_compression(const CommandLine& line, const Facts& facts, Changes& changes) {
  const bool runs_fatbinary = compiles_cuda(line) || !is_per_file(phase_of(line));
  if (!runs_fatbinary || line.grammar().find_own("--compress-mode") != nullptr) return;
  for (const size_t i : line.all(Id::xtool)) {
    const auto value = trim(line[i].value, "-");
    if (!value.starts_with("compress-mode=") || contains(value, ",")) continue;
    if (facts.trials.nvcc_knows("--compress-mode")) return;
    propose(changes, Effect::alteration, fmt::format("{} has no --compress-mode; dropped it", name_of(facts.toolkit)))
        .remove(i);
  }
}

}  // namespace

Changes rules::other_release_option(const CommandLine& line, const Facts& facts) {
  Changes changes;
  drop_fatbinary_compression(line, facts, changes);
  for (const size_t i : line.all(Id::other_release)) {
    const Argument& argument = line[i];
    const ReleaseOption* entry = find_release_option(argument.option->long_name);
    if (entry == nullptr || entry->fallback == Fallback::none) continue;
    // gcc accepts these words, so a line that forwards them builds.
    if (forwards(line) && starts_with_any(argument.word, {"-frandom-seed=", "-lto", "-utf-8"})) continue;
    const auto name = fmt::format("--{}", entry->option.long_name);
    if (facts.trials.nvcc_knows(name)) continue;
    const auto lacks = fmt::format("{} has no {}", name_of(facts.toolkit), name);
    if (auto words = translated(argument, *entry, line.grammar())) {
      propose(changes, Effect::respelling,
              fmt::format("{}{}", lacks, words->empty() ? " and does that anyway" : "; used its equivalent"))
          .replace(i, std::move(*words));
    } else if (entry->fallback == Fallback::drop) {
      const bool forwarding = name.starts_with("--forward-unknown");
      propose(changes, forwarding ? Effect::respelling : Effect::alteration, fmt::format("{}; dropped it", lacks))
          .remove(i);
    }
  }
  return changes;
}

}  // namespace shim
