#include "nvcc_shim/cuda/warps.hpp"

#include <tuple>

#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// The driver prefers machine code to PTX, and the highest number of each.
std::optional<Target> picked_by(Gpu gpu, const Targets& targets) {
  const auto rank = [](const Target& target) {
    return std::tuple(target.code.form == Form::machine, target.code.arch, target.source);
  };
  std::optional<Target> picked;
  for (const Target& target : targets) {
    if (loads(gpu, target) && (!picked || rank(target) > rank(*picked))) picked = target;
  }
  return picked;
}

}  // namespace

bool has_lock_step_warps(const ArchSupport& support) {
  return !support.empty() && support.lowest().number < kIndependentThreads;
}

bool runs_in_lock_step(const Targets& targets, const Gpus& gpus) {
  Targets picked;
  for (const Gpu gpu : gpus) {
    if (const auto target = picked_by(gpu, targets)) picked.push_back(*target);
  }
  if (picked.empty()) picked = targets;
  return std::ranges::all_of(picked, [](const Target& target) { return target.source.number < kIndependentThreads; });
}

Targets with_lock_step_warps(const Targets& targets, const Gpus& gpus, const ArchSupport& support) {
  const Arch highest_old = has_lock_step_warps(support) ? support.at_most(kIndependentThreads - 1) : support.lowest();
  Targets lowered;
  for (const Target& target : targets) {
    if (target.source.number < kIndependentThreads) {
      append_once(lowered, target);
    } else if (target.code.form == Form::machine) {
      append_once(lowered, machine_code(highest_old, {target.code.arch.number}));
    } else {
      append_once(lowered, Target{highest_old, {target.code.form, highest_old}});
    }
  }
  // With the toolkit's lowest target as the request, every GPU that it knows gets machine code.
  add_machine_code(lowered, {machine_code(support.lowest())}, gpus, support);
  return lowered;
}

}  // namespace shim
