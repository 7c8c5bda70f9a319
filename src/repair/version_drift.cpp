// Options and standards of other CUDA releases.

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/release_options.hpp"
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Fallback = ReleaseOption::Remedy;

/// The same request in this release's terms.
std::optional<Words> translated(const Argument& argument, const ReleaseOption& entry, const Grammar& grammar) {
  const bool valued = entry.option.arity != Arity::none;
  if (entry.remedy == Fallback::rename && grammar.find_own(fmt::format("--{}", entry.detail)) != nullptr) {
    return Words{fmt::format("--{}{}{}", entry.detail, valued ? "=" : "", argument.value)};
  }
  if (entry.remedy == Fallback::drop_value && lower(argument.value) == entry.detail) return Words();
  if (entry.remedy != Fallback::front_end) return std::nullopt;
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

/// The year of a standard such as c++17 or gnu++2a.
std::optional<int> year_of(std::string_view name) {
  static constexpr std::pair<std::string_view, int> drafts[] = {{"98", 2003}, {"0x", 2011}, {"1y", 2014}, {"1z", 2017},
                                                                {"2a", 2020}, {"2b", 2023}, {"2c", 2026}};
  const std::string lowered = lower(name);
  const auto number = starts_with_any(lowered, {"c++", "gnu++"}) ? after(lowered, "++") : std::string_view(lowered);
  for (const auto& [draft, year] : drafts) {
    if (draft == number) return year;
  }
  const auto digits = number.size() == 2 ? parse_number(number) : std::nullopt;
  const bool is_standard = digits && (*digits == 3 || (*digits >= 11 && *digits % 3 == 2));
  return is_standard ? std::optional(2000 + *digits) : std::nullopt;
}

/// The newest standard that the option allows and that is not after `year`.
std::string_view newest_until(int year, const Option& option) {
  std::string_view best;
  for (const auto name : split(option.allowed, ",")) {
    if (year_of(name) <= year && year_of(name) > year_of(best)) best = name;
  }
  return best;
}

bool is_c_standard(std::string_view name) {
  return starts_with_any(name, {"c", "gnu", "iso9899:"}) && !contains(name, "+") && std::ranges::any_of(name, is_digit);
}

void repair_standard(size_t index, const CommandLine& line, const Facts& facts, Changes& changes) {
  const Argument& argument = line[index];
  const auto asked = in_quotes(fmt::format("-std={}", argument.value));
  if (is_c_standard(argument.value) && compiles_only_c(line)) {
    propose(changes, Effect::respelling, fmt::format("passed {} to the host compiler", asked))
        .replace(index, {host_compiler_argument(fmt::format("-std={}", argument.value))});
  } else if (is_c_standard(argument.value) || argument.value.empty()) {
    propose(changes, Effect::alteration, fmt::format("dropped {}, which names no C++ standard", asked)).remove(index);
  } else if (const auto year = year_of(argument.value)) {
    const auto name = newest_until(*year, *argument.option);
    const bool same = year_of(name) == year;
    const Words words = name.empty() ? Words() : argument.with_value(name);
    propose(changes, same ? Effect::respelling : Effect::alteration,
            same ? fmt::format("nvcc calls {} {}", asked, name)
                 : fmt::format("{} has no {}; using {}", name_of(facts.toolkit), asked,
                               name.empty() ? "its default" : name))
        .replace(index, words);
  }
}

/// The items of one -Xptxas, with "-abi no" as "-abi=no".
Words ptxas_items(std::string_view value) {
  Words items;
  for (const auto item : split(value, ", ")) {
    if (!items.empty() && is_one_of(items.back(), {"-abi", "--abi-compile"})) {
      items.back() += fmt::format("={}", item);
    } else {
      items.emplace_back(item);
    }
  }
  return items;
}

bool runs_ptxas(const CommandLine& line, const Facts& facts) {
  const auto is_machine_code = [](const Target& target) { return target.code.form == Form::machine; };
  return compiles_cuda(line) && phase_of(line) >= Phase::cubin &&
         std::ranges::any_of(built_targets(line, facts.toolkit, {}).value_or(Targets()), is_machine_code);
}

}  // namespace

Changes rules::other_release_option(const CommandLine& line, const Facts& facts) {
  Changes changes;
  drop_fatbinary_compression(line, facts, changes);
  for (const size_t i : line.all(Id::other_release)) {
    const Argument& argument = line[i];
    const ReleaseOption* entry = find_release_option(argument.option->long_name);
    if (entry == nullptr || entry->remedy == Fallback::none) continue;
    // gcc has these too, so a forwarding line builds.
    if (forwards(line) && starts_with_any(argument.word, {"-frandom-seed=", "-lto"})) continue;
    const auto name = fmt::format("--{}", entry->option.long_name);
    if (facts.trials.nvcc_knows(name)) continue;
    const auto lacks = fmt::format("{} has no {}", name_of(facts.toolkit), name);
    if (auto words = translated(argument, *entry, line.grammar())) {
      propose(changes, Effect::respelling,
              fmt::format("{}{}", lacks, words->empty() ? " and does that anyway" : "; used its equivalent"))
          .replace(i, std::move(*words));
    } else if (entry->remedy == Fallback::drop) {
      const bool forwarding = name.starts_with("--forward-unknown");
      propose(changes, forwarding ? Effect::respelling : Effect::alteration, fmt::format("{}; dropped it", lacks))
          .remove(i);
    }
  }
  return changes;
}

Changes rules::standard(const CommandLine& line, const Facts& facts) {
  Changes changes;
  for (const size_t i : line.all(Id::standard)) {
    if (has_bad_value(line[i])) repair_standard(i, line, facts, changes);
  }
  return changes;
}

Changes rules::lto_needs_rdc(const CommandLine& line, const Facts& facts) {
  if (facts.toolkit.version < kFirstToDemandRdcForLto || phase_of(line) != Phase::compile) return {};
  const auto names_lto_code = [&](size_t i) { return contains(after(line[i].value, "code="), "lto_"); };
  if (std::ranges::none_of(line.all(Id::gencode), names_lto_code) || line.has(Id::device_compile) ||
      line.has(Id::dlto) || find_option(line, "relocatable-device-code") != nullptr) {
    return {};
  }
  Change change{Effect::alteration,
                fmt::format("{} builds LTO code only as relocatable code; added -rdc=true", name_of(facts.toolkit))};
  return {change.insert(line.front(), {"-rdc=true"})};
}

Changes rules::ptxas_abi(const CommandLine& line, const Facts& facts) {
  Changes changes;
  const auto turns_abi_off = [](std::string_view item) {
    return is_one_of(trim(item, "\""), {"-abi=no", "--abi-compile=no"});
  };
  for (const size_t i : line.all(Id::xtool)) {
    if (line[i].option->long_name != "ptxas-options" || !contains(line[i].value, "-abi")) continue;
    Words kept = ptxas_items(line[i].value);
    if (std::erase_if(kept, turns_abi_off) == 0 || !runs_ptxas(line, facts)) continue;
    propose(changes, Effect::alteration, "ptxas can no longer compile without the ABI; dropped -abi=no")
        .replace(i, kept.empty() ? Words() : line[i].with_value(join(kept, ",")));
  }
  return changes;
}

Changes rules::repeated_option(const CommandLine& line, const Facts& facts) {
  if (facts.toolkit.version >= kFirstToAllowRepeats) return {};
  Change change{Effect::respelling,
                fmt::format("{} rejects repeated options; kept the last of each", name_of(facts.toolkit))};
  std::vector<const Option*> seen;
  for (size_t i = line.size(); i-- > 0;) {
    const Option* option = line[i].option;
    if (option == nullptr || option->arity == Arity::list) continue;
    if (has(seen, option)) change.remove(i);
    append_once(seen, option);
  }
  return if_any(std::move(change));
}

}  // namespace shim
