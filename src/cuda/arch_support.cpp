#include "nvcc_shim/cuda/arch_support.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

ArchSupport::ArchSupport(const std::vector<std::string_view>& names, Version release) : release_(release) {
  for (const auto name : names) {
    if (!name.starts_with("sm_")) continue;
    if (const auto code = parse_code(name)) append_once(archs_, code->arch);
  }
  std::sort(archs_.begin(), archs_.end());
  for (const Arch arch : archs_) {
    if (arch.plain()) plain_.push_back(arch.number);
  }
}

bool ArchSupport::knows(Arch arch) const { return has(archs_, arch); }

bool ArchSupport::accepts(const Target& target) const {
  const auto& [source, code] = target;
  if (code.arch.suffix == 'f' && source.major() != code.arch.major() && release_ < kFirstWithAnySourceForFamilies) {
    return false;
  }
  return knows(source) && knows(code.arch) && is_valid_pair(target);
}

Arch ArchSupport::at_most(int number) const {
  Arch best = lowest();
  for (const int candidate : plain_) {
    if (candidate <= std::min(number, other_name(number)) && !is_embedded(candidate)) best = {candidate};
  }
  return best;
}

Arch ArchSupport::own_name(Arch arch) const {
  const int other = other_name(arch.number);
  return !knows({arch.number}) && knows({other}) ? Arch{other, arch.suffix} : arch;
}

std::optional<Arch> ArchSupport::machine_code_for(Gpu gpu) const {
  if (const Arch own = own_name({gpu}); knows(own)) return own;
  if (empty()) return std::nullopt;
  const Arch lower = at_most(gpu);
  return in_family(lower.number, gpu) ? std::optional(lower) : std::nullopt;
}

Targets ArchSupport::all(bool major_only) const {
  Targets targets;
  Arch last_major = lowest();
  for (const int number : plain_) {
    if (number % 10 == 0) last_major = {number};
    if (!major_only || number == last_major.number) targets.push_back(machine_code({number}));
  }
  targets.push_back(ptx(last_major));
  return targets;
}

}  // namespace shim
