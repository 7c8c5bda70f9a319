// Remedies for PyTorch's own checks, and for extensions that were written for an older PyTorch.
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

/// TORCH_CUDA_ARCH_LIST for `gpus`. A GPU that this PyTorch does not know gets the highest one below it that it does.
std::string architectures_known_to(const PyTorch& pytorch, const Gpus& gpus) {
  const auto script = read_file(pytorch.site_packages / "torch/utils/cpp_extension.py", size_t{1} << 20);
  const std::string_view known = script ? before(after(script->text, "supported_arches = ["), "]") : "";
  Gpus list;
  for (const Gpu gpu : gpus) {
    Gpu best = gpu;
    for (const Gpu other : known_gpus()) {
      const bool can_stand_in = other == gpu || (other < gpu && !is_embedded(other));
      if (can_stand_in && contains(known, fmt::format("'{}'", gpu_name(other)))) best = other;
    }
    append_once(list, best);
  }
  return gpu_names(list, ";") + "+PTX";
}

}  // namespace

Remedies remedies::without_build_isolation() {
  // pip reads 0 as "no isolation", against the variable's name.
  return {Remedy::set_variable("PIP_NO_BUILD_ISOLATION", "0"), Remedy::set_variable("UV_NO_BUILD_ISOLATION", "1")};
}

Options remedies::torch_toolkit(const Situation& situation, Clues& clues) {
  Needs needs = situation.needs;
  if (situation.context.pytorch()) needs.pytorch = situation.context.pytorch()->cuda;
  if (!needs.pytorch) needs.pytorch = parse_version(after(clues.front().line, "PyTorch ("));
  if (!needs.pytorch) {
    return {{Remedy::by_hand("Activate the Python environment of the build, and run it again under `nvcc-shim fix`.")}};
  }
  // With the right toolkit already, an isolated build has fetched another PyTorch than the user's.
  return {{toolkit_remedy(needs, situation.context.finder().installed())}, without_build_isolation()};
}

Options remedies::torch_architectures(const Situation& situation, Clues& /*clues*/) {
  const Gpus& gpus = situation.needs.hardware.gpus;
  if (gpus.empty()) return {{name_the_gpu()}};
  const auto& pytorch = situation.context.pytorch();
  if (!pytorch) return {{Remedy::use_shim()}};
  return {{Remedy::set_variable("TORCH_CUDA_ARCH_LIST", architectures_known_to(*pytorch, gpus)),
           Remedy::change_setting("arch-mode", "cover")}};
}

Options remedies::torch_host_compiler(const Situation& situation, Clues& clues) {
  // The message ends in the range that it takes, such as "(>=6.0.0, <14.0)".
  const auto first_refused = leading_number(after(clues.front().line, ", <"));
  const auto compiler = supported_compiler(situation, first_refused.value_or(1000) - 1);
  if (compiler && compiler->family == HostCompiler::Family::gcc) return {{Remedy::set_variable("CXX", compiler->path)}};
  if (!situation.toolkit) return {};
  return {{Remedy::add_library(std::string(kHostCompilerPackage), situation.version())}};
}

Options remedies::torch_isolation(const Situation& situation, Clues& /*clues*/) {
  if (situation.context.pytorch()) return {without_build_isolation()};
  return {{Remedy::by_hand("Install PyTorch in this Python environment first.", "pip install torch")}};
}

Options remedies::torch_standard(const Situation& /*situation*/, Clues& clues) {
  const int year = leading_number(after(after(clues.front().line, "error"), "C++")).value_or(17);
  return {{Remedy::add_feature(fmt::format("standard:{}", year))}};
}

Options remedies::torch_restored_name(const Situation& situation, Clues& clues) {
  // Other libraries have macros called CHECK_EQ too.
  const auto is_unmistakable = [](const Clue& clue) {
    return clue.kind == Clue::Kind::text || starts_with_any(clue.name, {"AT_", "TH"});
  };
  if (!situation.project.uses_pytorch() && std::ranges::none_of(clues, is_unmistakable)) return {};
  Clues restored;
  Remedies features;
  collect_restored("torch-names", situation, clues, restored, features);
  collect_restored("torch-thc", situation, clues, restored, features);
  clues = restored;
  // An extension that is old enough for THC also has the other old names, and each attempt takes minutes.
  if (!features.empty()) append_once(features, Remedy::add_feature("torch-names"));
  return {features};
}

}  // namespace shim
