#include "nvcc_shim/repair/arch_report.hpp"

#include "nvcc_shim/cuda/releases.hpp"

namespace shim {
namespace {

bool has_code_for(const Gpus& gpus, const Toolkit& toolkit) {
  return std::ranges::all_of(gpus, [&](Gpu gpu) { return toolkit.archs.machine_code_for(gpu).has_value(); });
}

/// What it takes to build for GPUs that are not known to be the user's.
std::string requirement_of(const Gpus& gpus, const Toolkit& toolkit) {
  if (has_code_for(gpus, toolkit)) return "name it in the gpus setting, with arch-mode cover";
  const bool too_old = gpus.front() < toolkit.archs.lowest().number;
  return "needs " + releases_for(too_old ? gpus.front() : gpus.back(), toolkit.version);
}

/// The GPUs that `before` serves and `after` does not, ascending.
Gpus lost_gpus(const Targets& before, const Targets& after) {
  Gpus gpus = known_gpus();
  for (const auto& target : before) {
    // A number beyond the table may be a GPU that is newer than the shim.
    const int number = target.code.arch.number;
    if (number > 100 && !is_embedded(number)) append_once(gpus, number);
  }
  std::erase_if(gpus, [&](Gpu gpu) { return !serves(before, gpu) || serves(after, gpu); });
  std::ranges::sort(gpus);
  return gpus;
}

/// One note for each group of GPUs that need the same thing.
std::string notes_for(const Gpus& lost, const Toolkit& toolkit) {
  std::vector<std::pair<std::string, Gpus>> groups;
  for (const Gpu gpu : lost) {
    const std::string requirement = requirement_of({gpu}, toolkit);
    if (groups.empty() || groups.back().first != requirement) groups.emplace_back(requirement, Gpus());
    groups.back().second.push_back(gpu);
  }
  std::string notes;
  for (const auto& [requirement, gpus] : groups) {
    notes += fmt::format("\nnote: no code for GPU {} ({})", gpu_names(gpus), requirement);
  }
  return notes;
}

/// With no GPU known, the user must judge whether theirs is among the lost ones.
std::string summary_of(const Gpus& lost, const Toolkit& toolkit) {
  const Gpu lowest = toolkit.archs.lowest().number;
  std::string which = fmt::format("GPU {}", gpu_names(lost));
  if (lost.back() < lowest) which = fmt::format("GPUs before {}", gpu_name(lowest));
  return fmt::format(
      "\nThe result will not run on {}.\nhelp: name your GPU, as in NVCC_SHIM_GPUS=8.6, to have it checked", which);
}

}  // namespace

Remedy remedy_for(const Gpus& gpus, const Facts& facts) {
  if (has_code_for(gpus, facts.toolkit)) return Remedy::change_setting("arch-mode", "cover");
  Needs needs = facts.platform.needs();
  needs.hardware.gpus = gpus;
  return toolkit_remedy(needs, facts.platform.installed_toolkits());
}

Remedy remedy_for_old_warps(const Facts& facts) {
  Needs needs = facts.platform.needs();
  needs.newest = kLastWithLockStepWarps;
  return toolkit_remedy(needs, facts.platform.installed_toolkits());
}

std::string describe_lost_gpus(const Targets& before, const Targets& after, const Facts& facts) {
  const Gpus lost = lost_gpus(before, after);
  if (lost.empty()) return "";
  const bool gpu_is_known = !facts.platform.hardware().gpus.empty();
  return (gpu_is_known ? "" : summary_of(lost, facts.toolkit)) + notes_for(lost, facts.toolkit);
}

std::string describe_unserved_gpus(const Targets& before, const Targets& built, const Facts& facts) {
  const Hardware& hardware = facts.platform.hardware();
  std::string lines;
  for (const Gpu gpu : hardware.gpus) {
    const bool wanted = serves(before, gpu) || facts.policy.arch_mode != ArchMode::repair;
    if (!wanted || serves(built, gpu, hardware.compiles_ptx_of(facts.toolkit.version))) continue;
    if (serves(built, gpu)) {
      lines += fmt::format("\nYour GPU {} gets only PTX, which its driver is too old to compile.", gpu_name(gpu));
    } else {
      lines += fmt::format("\nThe result has no code for GPU {}, which is yours.", gpu_name(gpu));
    }
    lines += "\nhelp: " + help_for(remedy_for({gpu}, facts));
  }
  return lines;
}

std::string describe_side_effects(const RepairedTargets& repaired, const Facts& facts) {
  std::string lines;
  Gpus too_new;
  for (const auto& target : repaired.too_new) append_once(too_new, target.code.arch.number);
  std::ranges::sort(too_new);
  const Gpus& own_gpus = facts.platform.hardware().gpus;
  for (const Gpu gpu : too_new) {
    if (has(own_gpus, gpu)) {
      lines += fmt::format("\nYour GPU {} gets no machine code, so its driver compiles at each first run.\nhelp: {}",
                           gpu_name(gpu), help_for(remedy_for({gpu}, facts)));
    } else {
      lines +=
          fmt::format("\nnote: GPU {} gets no machine code ({})", gpu_name(gpu), requirement_of({gpu}, facts.toolkit));
    }
  }
  if (!repaired.lost_suffix.empty()) {
    lines += fmt::format("\nCode that needs {} takes its fallback path.", describe(repaired.lost_suffix));
  }
  return lines;
}

}  // namespace shim
