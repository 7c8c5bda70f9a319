#include "nvcc_shim/cuda/target_gpus.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

constexpr Gpu kOldestGpuOfCurrentReleases = 75;

/// The highest plain virtual architecture in `targets` that can build `arch`, so that the source sees no new
/// __CUDA_ARCH__.
std::optional<Arch> source_in(const Targets& targets, Arch arch) {
  std::optional<Arch> best;
  for (const Arch source : sources_of(targets)) {
    if (source.plain() && source.number <= arch.number && loads(arch.number, ptx(source))) best = source;
  }
  return best;
}

/// The best code that the toolkit has for `gpu`: machine code, or else PTX.
std::optional<Target> code_for(Gpu gpu, const Targets& targets, const ArchSupport& support) {
  if (const auto arch = support.machine_code_for(gpu)) {
    return machine_code(source_in(targets, *arch).value_or(*arch), *arch);
  }
  if (gpu < support.lowest().number) return std::nullopt;
  const Arch level = support.at_most(gpu);
  return ptx(source_in(targets, level).value_or(level));
}

/// Machine code that other code for `gpu` would only displace: its own, or its family's.
bool is_made_for(Gpu gpu, const Target& target) {
  const Code code = effective_code(target);
  return code.form == Form::machine && loads(gpu, target) && (same_chip(code.arch.number, gpu) || !code.arch.plain());
}

std::optional<int> lowest_plain_entry(const Targets& targets) {
  std::optional<int> lowest;
  for (const auto& target : targets) {
    const Arch arch = effective_code(target).arch;
    if (arch.plain()) lowest = std::min(lowest.value_or(arch.number), arch.number);
  }
  return lowest;
}

std::optional<Target> best_lto_for(Gpu gpu, const Targets& targets) {
  std::optional<Target> best;
  for (const auto& target : targets) {
    if (target.code.form == Form::lto && loads(gpu, target) && (!best || best->code < target.code)) best = target;
  }
  return best;
}

bool is_lto_alone(const Targets& targets) {
  return std::ranges::all_of(targets, [](const Target& target) { return target.code.form == Form::lto; });
}

}  // namespace

Targets targets_for(const Gpus& gpus, const ArchSupport& support) {
  Targets targets;
  for (const Gpu gpu : gpus) {
    if (const auto target = code_for(gpu, {}, support)) append_once(targets, *target);
  }
  if (!targets.empty()) append_once(targets, ptx(sources_of(targets).back()));
  return targets;
}

Targets fallback_targets(const ArchSupport& support) {
  return shorthand_targets({Form::machine, support.at_most(kOldestGpuOfCurrentReleases)});
}

void add_machine_code(Targets& targets, const Targets& request, const Gpus& gpus, const ArchSupport& support) {
  Targets entries = targets;
  add_targets(entries, request);
  const auto lowest = lowest_plain_entry(entries);
  if (!lowest) return;
  for (const Gpu gpu : gpus) {
    const auto arch = support.machine_code_for(gpu);
    const auto made_for_gpu = [&](const Target& target) { return is_made_for(gpu, target); };
    if (gpu < *lowest || !arch || std::ranges::any_of(targets, made_for_gpu)) continue;
    // With no lower source left, the GPU is above only an entry that was too old.
    append_once(targets, machine_code(source_in(targets, *arch).value_or(support.lowest()), *arch));
  }
}

void cover_gpus(Targets& targets, const Gpus& gpus, const ArchSupport& support, bool ptx_usable) {
  for (const Gpu gpu : gpus) {
    if (serves(targets, gpu, ptx_usable)) continue;
    const auto target = code_for(gpu, targets, support);
    if (target && loads(gpu, *target, ptx_usable)) append_once(targets, *target);
  }
}

Targets only_for_gpus(const Targets& targets, const Gpus& gpus, const ArchSupport& support) {
  Targets kept;
  for (const Gpu gpu : gpus) {
    const auto lto = best_lto_for(gpu, targets);
    if (lto) append_once(kept, *lto);
    if (lto && is_lto_alone(targets)) continue;
    Targets own;
    std::ranges::copy_if(targets, std::back_inserter(own), [&](const Target& t) { return is_made_for(gpu, t); });
    if (const auto target = code_for(gpu, targets, support); own.empty() && target) own.push_back(*target);
    add_targets(kept, own);
  }
  return kept;
}

}  // namespace shim
