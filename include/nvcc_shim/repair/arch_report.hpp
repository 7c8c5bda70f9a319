#pragma once

#include "nvcc_shim/cuda/target_repair.hpp"
#include "nvcc_shim/repair/facts.hpp"

// The wording of architecture warnings.

namespace shim {

/// What would build for `gpus`: an installed toolkit if there is one, or else a range of releases.
std::string remedy_for(const Gpus& gpus, const Facts& facts);

/// One clause for the GPUs that `before` served and `after` does not, or nothing.
std::string describe_lost_gpus(const Targets& before, const Targets& after, const Facts& facts);

/// One clause for each target GPU that `built` does not serve although it was meant to, or nothing.
std::string describe_unserved_gpus(const Targets& before, const Targets& built, const Facts& facts);

/// Clauses for what a repair changes in the behaviour of the source, or nothing.
std::string describe_side_effects(const RepairedTargets& repaired, const Facts& facts);

}  // namespace shim
