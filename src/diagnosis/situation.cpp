#include "nvcc_shim/diagnosis/situation.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

bool Situation::provides(const Toolkit& other, std::string_view file) const {
  return shim::provides(context, other, file);
}

Remedy Situation::toolkit_between(Version oldest, Version newest) const {
  Needs narrowed = needs;
  narrowed.oldest = std::max(needs.oldest, oldest);
  narrowed.newest = std::min(needs.newest, newest);
  return toolkit_remedy(narrowed, context.finder().installed());
}

Situation situation_of(const Context& context, const Project& project) {
  Situation situation{context, project, std::nullopt, context.needs(), Recipe()};
  situation.in_force.settings = context.settings().flags();
  if (situation.is_on("old-warps")) situation.needs.newest = kLastWithLockStepWarps;
  try {
    situation.toolkit = context.toolkit_for_build().toolkit;
  } catch (const Error& error) {
    situation.why_no_toolkit = error.what();
  }
  return situation;
}

}  // namespace shim
