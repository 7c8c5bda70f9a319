// From CUDA 12.4 on, nvcc builds LTO code only together with -rdc=true.

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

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

}  // namespace shim
