#include "nvcc_shim/rules/arch_report.hpp"

#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The newest installed toolkit that passes `test`, as advice.
template <class Test>
std::optional<std::string> installed_remedy(const Facts& facts, Test test) {
  for (const Toolkit& toolkit : facts.machine.installed_toolkits()) {
    if (toolkit.answered && test(toolkit)) {
      return concat(name_of(toolkit), ": NVCC_SHIM_TOOLKIT=", shell_quote(toolkit.root));
    }
  }
  return std::nullopt;
}

std::string clause_for(const Gpus& gpus, const Facts& facts) {
  if (gpus.empty()) return "";
  return concat("; no code for GPU ", gpu_names(gpus), " (", remedy_for(gpus, facts), ")");
}

}  // namespace

std::string remedy_for(const Gpus& gpus, const Facts& facts) {
  const auto has_code = [&](const Toolkit& toolkit) {
    return std::ranges::all_of(gpus, [&](Gpu gpu) { return toolkit.archs.machine_code_for(gpu).has_value(); });
  };
  if (has_code(facts.toolkit)) return concat("set NVCC_SHIM_GPUS=", gpu_names(gpus, ","), " NVCC_SHIM_ARCH_MODE=cover");
  if (const auto installed = installed_remedy(facts, has_code)) return concat("use ", *installed);
  const bool too_old = gpus.front() < facts.toolkit.archs.lowest().number;
  return concat("install ", releases_for(too_old ? gpus.front() : gpus.back(), facts.toolkit.version));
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
  return concat(clause_for(too_old, facts), clause_for(left_out, facts), clause_for(too_new, facts));
}

std::string describe_unserved_gpus(const Targets& before, const Targets& built, const Facts& facts) {
  const Hardware& hardware = facts.machine.hardware();
  std::string clauses;
  for (const Gpu gpu : hardware.gpus) {
    const bool wanted = serves(before, gpu) || facts.policy.arch_mode != ArchMode::repair;
    if (!wanted || serves(built, gpu, hardware.compiles_ptx_of(facts.toolkit.version))) continue;
    if (serves(built, gpu)) {
      clauses +=
          concat("; GPU ", gpu_name(gpu), " gets only PTX, which its driver is too old for (update the driver, or ",
                 remedy_for({gpu}, facts), ")");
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
    clauses += concat("; GPU ", gpu_names(gpus), " gets no machine code (", remedy_for(gpus, facts), ")");
  }
  if (!repaired.lost_suffix.empty()) {
    clauses += concat("; code that needs ", describe(repaired.lost_suffix), " takes its fallback path");
  }
  if (repaired.ends_lock_step) {
    const auto keeps_lock_step = [](const Toolkit& toolkit) {
      return toolkit.archs.lowest().number < kIndependentThreads;
    };
    const auto installed = installed_remedy(facts, keeps_lock_step);
    clauses += concat("; warps no longer run in lock-step, so old reductions may give wrong results (",
                      installed ? concat("use ", *installed) : "install CUDA 12.9 or older", ")");
  }
  return clauses;
}

}  // namespace shim
