#include "nvcc_shim/toolkits/gpu_models.hpp"

#include <fnmatch.h>

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

struct GpuModels {
  Gpu gpu;
  /// Shell patterns with commas between them. Each matches whole words of a name in lower case.
  std::string_view patterns;
};

/// The first row that matches decides.
constexpr GpuModels kGpuModels[] = {
    {86, "a2,a10,a10g,a16,a40,rtx a[0-9]*,rtx 30[5-9]0,rtx 2050"},
    {80, "a30,a100,a800"},
    {75, "t4,t4g,t[456]00,t[12][02]00,quadro rtx,titan rtx,rtx 20[678]0,gtx 16[356]0,mx450"},
    {70, "v100,v100s,gv100,titan v"},
    {61, "p4,p6,p40,quadro p[0-9]*,titan xp,titan x (pascal),gtx 10[5-8]0,gt 1030,mx150,mx2[35]0,mx3[35]0"},
    {60, "p100,gp100"},
    {52, "m4,m6,m40,m60,quadro m[2456]000,gtx titan x,gtx 9[5-8]0,gtx 9[78]0m"},
    {50, "m10,quadro k620,quadro k[12]200,quadro m[12]000m,gtx 745,gtx 750,gtx 9[56]0m,9[234]0mx,[89][34]0m"},
    {37, "k80"},
    {35, "k20,k20[cmsx],k20xm,k40,k40[cdmst],quadro k5200,quadro k6000,gtx titan,gtx 780"},
    {30, "k10,grid k[12],grid k520,quadro k600,quadro k[245]000,quadro k4200,gtx 6[5-9]0,gtx 7[67]0"}};

constexpr std::pair<std::string_view, Gpu> kTegraChips[] = {{"nvidia,tegra124", 32},
                                                            {"nvidia,tegra210", 53},
                                                            {"nvidia,tegra186", 62},
                                                            {"nvidia,tegra194", 72},
                                                            {"nvidia,tegra234", 87}};

}  // namespace

std::optional<Gpu> gpu_of_model(std::string_view name) {
  const auto words = fmt::format(" {} ", replace_all_copy(to_lower_copy(std::string(trim(name))), "-", " "));
  for (const auto& [gpu, patterns] : kGpuModels) {
    for (const auto pattern : split(patterns, ",")) {
      if (::fnmatch(fmt::format("* {} *", pattern).c_str(), words.c_str(), 0) == 0) return gpu;
    }
  }
  return std::nullopt;
}

std::optional<Gpu> gpu_of_device_tree(std::string_view compatible) {
  for (const auto& [chip, gpu] : kTegraChips) {
    if (contains(compatible, chip)) return gpu;
  }
  return std::nullopt;
}

}  // namespace shim
