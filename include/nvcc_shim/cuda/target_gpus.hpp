#pragma once

#include "nvcc_shim/cuda/arch_support.hpp"

// How the target GPUs shape a set of targets that the toolkit already accepts.

namespace shim {

/// Targets made for `gpus` alone: machine code for each, and PTX of the highest.
Targets targets_for(const Gpus& gpus, const ArchSupport& support);

/// Machine code and PTX for a build that knows nothing about its GPU.
Targets fallback_targets(const ArchSupport& support);

/// Adds machine code for each GPU at or above the lowest plain entry of `request` or `targets`.
void add_machine_code(Targets& targets, const Targets& request, const Gpus& gpus, const ArchSupport& support);

/// Adds code for each GPU that `targets` do not serve.
void cover_gpus(Targets& targets, const Gpus& gpus, const ArchSupport& support, bool ptx_usable);

/// The least that serves `gpus` with the virtual architectures of `targets`.
Targets only_for_gpus(const Targets& targets, const Gpus& gpus, const ArchSupport& support);

}  // namespace shim
