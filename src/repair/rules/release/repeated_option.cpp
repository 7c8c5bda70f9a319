// Before CUDA 11, nvcc stops at an option that is given twice.

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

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
