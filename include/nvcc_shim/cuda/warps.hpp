// Old code may rely on the 32 threads of a warp running in lock-step. They do so on any GPU, as long as the code is
// built from a virtual architecture below 70.
#pragma once

#include "nvcc_shim/cuda/arch_support.hpp"

namespace shim {

/// The first architecture that schedules the threads of a warp independently.
inline constexpr int kIndependentThreads = 70;
/// The oldest that today's headers and ptxas still work with.
inline constexpr int kUsualLockStepLevel = 60;

/// Whether a toolkit still has such an architecture.
bool has_lock_step_warps(const ArchSupport& support);

/// Whether the code that `gpus` would pick from `targets` runs in lock-step. With no GPU, or none that is served, all
/// of the code must.
bool runs_in_lock_step(const Targets& targets, const Gpus& gpus);

inline bool ends_lock_step(const Targets& before, const Targets& after, const Gpus& gpus) {
  return runs_in_lock_step(before, gpus) && !runs_in_lock_step(after, gpus);
}

/// The same code from virtual architectures below 70, with machine code for each of `gpus`. Where the toolkit has none,
/// it is from the lowest, whose PTX must then be lowered.
Targets with_lock_step_warps(const Targets& targets, const Gpus& gpus, const ArchSupport& support);

}  // namespace shim
