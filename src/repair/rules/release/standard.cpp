// Names of a language standard that nvcc rejects.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The year of a standard such as c++17 or gnu++2a.
std::optional<int> year_of(std::string_view name) {
  static constexpr std::pair<std::string_view, int> drafts[] = {{"98", 2003}, {"0x", 2011}, {"1y", 2014}, {"1z", 2017},
                                                                {"2a", 2020}, {"2b", 2023}, {"2c", 2026}};
  const std::string lowered = to_lower_copy(std::string(name));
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

/// nvcc has no name for the GNU dialects, and the standard library behaves differently in them: __int128 is an integral
/// type only there. A host flag comes after nvcc's own -std and wins, for host and device code alike.
bool needs_gnu_dialect(size_t index, const CommandLine& line) {
  if (!to_lower_copy(std::string(line[index].value)).starts_with("gnu++") || index != line.all(Id::standard).back()) {
    return false;
  }
  if (!compiles_cuda(line) && !line.has(Id::host_source)) return false;
  const auto names_standard = [](const std::string& word) { return word.starts_with("-std="); };
  return !compiles_only_c(line) && std::ranges::none_of(all_host_words(line), names_standard);
}

Change repair_cxx_standard(size_t index, int year, const CommandLine& line, const Facts& facts) {
  const Argument& argument = line[index];
  const auto asked = in_quotes(fmt::format("-std={}", argument.value));
  const auto name = newest_until(year, *argument.option);
  const auto lacks = fmt::format("{} has no {}", name_of(facts.toolkit), asked);
  if (name.empty()) return Change{Effect::alteration, lacks + "; using its default"}.remove(index);

  Change change{Effect::respelling, fmt::format("nvcc calls {} {}", asked, name)};
  // The project's own spelling is the one that its host compiler is known to take.
  std::string host_name = to_lower_copy(std::string(argument.value));
  if (year_of(name) != year) {
    change = {Effect::alteration, fmt::format("{}; using {}", lacks, name)};
    host_name = fmt::format("gnu++{}", after(name, "++"));
  }
  Words words = argument.with_value(name);
  if (needs_gnu_dialect(index, line)) words.push_back(host_compiler_argument("-std=" + host_name));
  return change.replace(index, std::move(words));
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
    changes.push_back(repair_cxx_standard(index, *year, line, facts));
  }
}

}  // namespace

Changes rules::standard(const CommandLine& line, const Facts& facts) {
  Changes changes;
  for (const size_t i : line.all(Id::standard)) {
    if (has_bad_value(line[i])) repair_standard(i, line, facts, changes);
  }
  return changes;
}

}  // namespace shim
