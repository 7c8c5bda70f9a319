// Old makefiles pass -abi=no to ptxas, which rejects it from CUDA 9 on.

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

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

}  // namespace shim
