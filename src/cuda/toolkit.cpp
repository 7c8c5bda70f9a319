#include "nvcc_shim/cuda/toolkit.hpp"

#include <algorithm>

namespace shim {

Targets Toolkit::default_targets() const {
  constexpr Arch kDefaultOf11And12{52};
  const bool maxwell = version.major >= 11 && archs.knows(kDefaultOf11And12);
  return shorthand_targets({Form::machine, maxwell ? kDefaultOf11And12 : archs.lowest()});
}

bool Toolkit::suits(const Hardware& hardware) const {
  return answered && hardware.runs_programs_of(version) &&
         std::ranges::all_of(hardware.gpus, [&](Gpu gpu) { return archs.machine_code_for(gpu).has_value(); });
}

std::string name_of(const Toolkit& toolkit) {
  return toolkit.answered ? "CUDA " + to_string(toolkit.version) : "CUDA of unknown version";
}

std::string_view to_string(Toolkit::Layout layout) {
  constexpr std::string_view names[] = {"nvidia", "debian", "conda", "pip"};
  return names[static_cast<size_t>(layout)];
}

}  // namespace shim
