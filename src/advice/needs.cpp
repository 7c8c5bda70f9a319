#include "nvcc_shim/advice/needs.hpp"

#include <cstdlib>
#include <tuple>

#include "nvcc_shim/cuda/releases.hpp"

namespace shim {
namespace {

/// The newest release that is advised when no driver says that a later one would run.
constexpr Version kSafeWithUnknownDriver{13, 0};

bool allows_version(const Needs& needs, Version version) {
  if (version < needs.oldest || version > needs.newest) return false;
  if (needs.pytorch && needs.pytorch->major != version.major) return false;
  return needs.hardware.runs_programs_of(version);
}

/// Orders the releases that meet `needs`; the greater is the better.
auto preference(Version version, const Needs& needs) {
  const int distance_from_pytorch = needs.pytorch ? std::abs(version.minor - needs.pytorch->minor) : 0;
  const bool driver_compiles_ptx = needs.hardware.compiles_ptx_of(version);
  const bool agrees = !needs.glibc || agrees_with_glibc(version, *needs.glibc);
  return std::tuple(-distance_from_pytorch, driver_compiles_ptx, agrees, version);
}

std::optional<Version> best_release(const Needs& needs) {
  Needs cautious = needs;
  if (!cautious.hardware.driver) cautious.hardware.driver = kSafeWithUnknownDriver;
  const auto rank = [&](Version version) {
    return std::pair(version >= kFirstInstallable, preference(version, cautious));
  };
  std::optional<Version> best;
  for (const Release& release : known_releases()) {
    const auto is_served = [&](Gpu gpu) { return release.builds_for(gpu); };
    if (!allows_version(needs, release.version) || !std::ranges::all_of(needs.hardware.gpus, is_served)) continue;
    if (!best || rank(release.version) > rank(*best)) best = release.version;
  }
  return best;
}

std::string describe(const Needs& needs) {
  const Needs unlimited;
  Words clauses;
  if (needs.newest != unlimited.newest) {
    clauses.push_back(fmt::format("the source needs CUDA {} or older", to_string(needs.newest)));
  }
  if (needs.oldest != unlimited.oldest) {
    clauses.push_back(fmt::format("the source needs CUDA {} or newer", to_string(needs.oldest)));
  }
  if (needs.pytorch) clauses.push_back(fmt::format("PyTorch is built for CUDA {}", to_string(*needs.pytorch)));
  if (!needs.hardware.gpus.empty()) clauses.push_back(fmt::format("the GPU is {}", gpu_names(needs.hardware.gpus)));
  if (needs.hardware.driver) {
    clauses.push_back(fmt::format("the driver supports CUDA {}", to_string(*needs.hardware.driver)));
  }
  if (clauses.empty()) return "no GPU, driver or PyTorch was found that calls for another";
  return join_as_list(clauses);
}

std::string_view where_to_get(Version version) {
  if (version.major == 11) {
    return "Debian 11 and 12 have it as nvidia-cuda-toolkit, and NVIDIA's CUDA Toolkit Archive has every release";
  }
  return "NVIDIA's CUDA Toolkit Archive has it";
}

}  // namespace

bool suits(const Toolkit& toolkit, const Needs& needs) {
  return toolkit.suits(needs.hardware) && allows_version(needs, toolkit.version);
}

SuitableToolkit suitable_toolkit(const Needs& needs, const std::vector<Toolkit>& installed) {
  const Toolkit* best = nullptr;
  for (const Toolkit& toolkit : installed) {
    if (!suits(toolkit, needs)) continue;
    if (best == nullptr || preference(toolkit.version, needs) > preference(best->version, needs)) best = &toolkit;
  }
  if (best != nullptr) return {best, best->version, describe(needs)};
  return {nullptr, best_release(needs), describe(needs)};
}

Remedy toolkit_remedy(const Needs& needs, const std::vector<Toolkit>& installed) {
  const SuitableToolkit choice = suitable_toolkit(needs, installed);
  if (choice.installed != nullptr) return Remedy::use_toolkit(choice.installed->root, choice.installed->version);
  if (!choice.version) return Remedy::by_hand(fmt::format("No CUDA release fits: {}.", choice.reason));
  if (*choice.version >= kFirstInstallable) return Remedy::install_toolkit(*choice.version);
  return Remedy::by_hand(fmt::format("Install CUDA {}, which `nvcc-shim install` cannot fetch. {}.",
                                     to_string(*choice.version), where_to_get(*choice.version)));
}

Remedy major_version_remedy(int major) {
  const Version first{major, 0};
  if (first >= kFirstInstallable) {
    return Remedy::install_toolkit(best_release({.oldest = first, .newest = {major, 999}}).value_or(first));
  }
  return Remedy::by_hand(
      fmt::format("`nvcc-shim install` cannot fetch CUDA {}. {}. Most old projects do not need it: try `nvcc-shim fix` "
                  "without naming a toolkit.",
                  major, where_to_get(first)));
}

}  // namespace shim
