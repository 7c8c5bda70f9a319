#pragma once

#include "nvcc_shim/cuda/target_repair.hpp"
#include "nvcc_shim/repair/facts.hpp"

// The wording of architecture warnings. Each line starts with a newline, to follow a headline. Lines that start with
// "note:" are details, which only `explain` and the verbosity `info` show.

namespace shim {

/// What would give `gpus` machine code.
Remedy remedy_for(const Gpus& gpus, const Facts& facts);

/// The toolkit that still has lock-step warps.
Remedy remedy_for_old_warps(const Facts& facts);

/// Lines about the GPUs that `before` served and `after` does not, or nothing.
std::string describe_lost_gpus(const Targets& before, const Targets& after, const Facts& facts);

/// Lines about each target GPU that `built` does not serve although it was meant to, or nothing.
std::string describe_unserved_gpus(const Targets& before, const Targets& built, const Facts& facts);

/// Lines about what a repair changes in the behaviour of the source, or nothing.
std::string describe_side_effects(const RepairedTargets& repaired, const Facts& facts);

}  // namespace shim
