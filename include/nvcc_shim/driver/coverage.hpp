#pragma once

#include "nvcc_shim/driver/plan.hpp"

namespace shim {

/// Which GPUs can run what a call builds.
struct Coverage {
  /// What the output will hold, if that is known.
  std::optional<Targets> targets;
  /// Whether a GPU that a link does not serve still runs the program if the objects hold PTX for it.
  bool may_use_ptx_of_objects = false;
  /// The target GPUs that the line has no code for, although it decides what code they get.
  Gpus unserved_gpus;
};

Coverage coverage_of(const Plan& plan, const Context& context);

/// Whether `gpu` runs `targets` of a toolkit's release under the driver of `hardware`.
bool runs_on(Gpu gpu, const Targets& targets, Version release, const Hardware& hardware);

}  // namespace shim
