#include "nvcc_shim/repair/arch_report.hpp"

#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The newest installed toolkit that passes `test` and that the driver can run, as advice.
template <class Test>
std::optional<std::string> installed_remedy(const Facts& facts, Test test) {
  for (const Toolkit& toolkit : facts.platform.installed_toolkits()) {
    if (toolkit.answered && facts.platform.hardware().runs_programs_of(toolkit.version) && test(toolkit)) {
      return fmt::format("use {}: NVCC_SHIM_TOOLKIT={}", name_of(toolkit), shell_quote(toolkit.root));
    }
  }
  return std::nullopt;
}

bool has_code_for(const Gpus& gpus, const Toolkit& toolkit) {
  return std::ranges::all_of(gpus, [&](Gpu gpu) { return toolkit.archs.machine_code_for(gpu).has_value(); });
}

std::string clause_for(const Gpus& gpus, const Facts& facts) {
  if (gpus.empty()) return "";
  return fmt::format("; no code for GPU {} ({})", gpu_names(gpus), remedy_for(gpus, facts));
}

/// Those that an installed toolkit would serve get a clause of their own, which names it.
std::string clauses_for(const Gpus& gpus, const Facts& facts) {
  Gpus beyond_reach;
  Gpus within_reach;
  for (const Gpu gpu : gpus) {
    const auto serves_it = [&](const Toolkit& toolkit) { return toolkit.archs.machine_code_for(gpu).has_value(); };
    (std::ranges::any_of(facts.platform.installed_toolkits(), serves_it) ? within_reach : beyond_reach).push_back(gpu);
  }
  return fmt::format("{}{}", clause_for(beyond_reach, facts), clause_for(within_reach, facts));
}

}  // namespace

std::string remedy_for(const Gpus& gpus, const Facts& facts) {
  if (has_code_for(gpus, facts.toolkit)) {
    return fmt::format("set NVCC_SHIM_GPUS={} NVCC_SHIM_ARCH_MODE=cover", gpu_names(gpus, ","));
  }
  const auto installed = installed_remedy(facts, [&](const Toolkit& toolkit) { return has_code_for(gpus, toolkit); });
  const bool too_old = gpus.front() < facts.toolkit.archs.lowest().number;
  return installed.value_or(
      fmt::format("install {}", releases_for(too_old ? gpus.front() : gpus.back(), facts.toolkit.version)));
}

std::string describe_lost_gpus(const Targets& before, const Targets& after, const Facts& facts) {
  Gpus too_old;
  Gpus too_new;
  Gpus left_out;
  Gpus candidates = known_gpus();
  for (const auto& target : before) {
    // A number beyond the table may be a GPU that is newer than the shim.
    const int number = target.code.arch.number;
    if (number > known_gpus().back() || (number > 100 && !is_embedded(number))) append_once(candidates, number);
  }
  for (const Gpu gpu : candidates) {
    if (!serves(before, gpu) || serves(after, gpu)) continue;
    const auto& support = facts.toolkit.archs;
    (gpu < support.lowest().number ? too_old : support.machine_code_for(gpu) ? left_out : too_new).push_back(gpu);
  }
  return fmt::format("{}{}{}", clauses_for(too_old, facts), clause_for(left_out, facts), clauses_for(too_new, facts));
}

std::string describe_unserved_gpus(const Targets& before, const Targets& built, const Facts& facts) {
  const Hardware& hardware = facts.platform.hardware();
  std::string clauses;
  for (const Gpu gpu : hardware.gpus) {
    const bool wanted = serves(before, gpu) || facts.policy.arch_mode != ArchMode::repair;
    if (!wanted || serves(built, gpu, hardware.compiles_ptx_of(facts.toolkit.version))) continue;
    if (serves(built, gpu)) {
      clauses += fmt::format("; GPU {} gets only PTX, which its driver is too old for (update the driver, or {})",
                             gpu_name(gpu), remedy_for({gpu}, facts));
    } else if (!serves(before, gpu)) {
      clauses += clause_for({gpu}, facts);
    }
  }
  return clauses;
}

std::string describe_side_effects(const RepairedTargets& repaired, const Facts& facts) {
  std::string clauses;
  if (!repaired.too_new.empty()) {
    Gpus gpus;
    for (const auto& target : repaired.too_new) append_once(gpus, target.code.arch.number);
    std::sort(gpus.begin(), gpus.end());
    clauses += fmt::format("; GPU {} gets no machine code ({})", gpu_names(gpus), remedy_for(gpus, facts));
  }
  if (!repaired.lost_suffix.empty()) {
    clauses += fmt::format("; code that needs {} takes its fallback path", describe(repaired.lost_suffix));
  }
  if (repaired.ends_lock_step) {
    const auto keeps_lock_step = [](const Toolkit& toolkit) {
      return !toolkit.archs.empty() && toolkit.archs.lowest().number < kIndependentThreads;
    };
    const auto installed = installed_remedy(facts, keeps_lock_step);
    clauses += fmt::format("; warps no longer run in lock-step, so old reductions may give wrong results ({})",
                           installed.value_or("install CUDA 12.9 or older"));
  }
  return clauses;
}

}  // namespace shim
