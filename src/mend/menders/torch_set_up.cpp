// PyTorch's own checks before it builds an extension.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

/// TORCH_CUDA_ARCH_LIST for `gpus`. A GPU that this PyTorch does not know gets the highest one below it that it does.
std::string architectures_known_to(const PyTorch& pytorch, const Gpus& gpus) {
  const std::string script = read_text(pytorch.site_packages / "torch/utils/cpp_extension.py");
  const std::string_view known = before(after(script, "supported_arches = ["), "]");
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

Options torch_toolkit(const Situation& situation, Clues& clues) {
  Needs needs = situation.needs;
  if (situation.context.pytorch()) needs.pytorch = situation.context.pytorch()->cuda;
  if (!needs.pytorch) needs.pytorch = parse_version(after(clues.front().line, "PyTorch ("));
  if (!needs.pytorch) {
    return {{Remedy::by_hand("Activate the Python environment of the build, and run it again under `nvcc-shim fix`.")}};
  }
  // With the right toolkit already, an isolated build has fetched another PyTorch than the user's.
  return {{toolkit_remedy(needs, situation.context.finder().installed())},
          {Remedy::add_feature("torch-pip")},
          without_build_isolation()};
}

Options torch_architectures(const Situation& situation, Clues& /*clues*/) {
  const Gpus& gpus = situation.needs.hardware.gpus;
  if (gpus.empty()) return {{name_the_gpu()}};
  const auto& pytorch = situation.context.pytorch();
  if (!pytorch) return {{Remedy::use_shim()}};
  return {{Remedy::set_variable("TORCH_CUDA_ARCH_LIST", architectures_known_to(*pytorch, gpus)),
           Remedy::change_setting("arch-mode", "cover")}};
}

Options torch_host_compiler(const Situation& situation, Clues& clues) {
  // The message ends in the range that it takes, such as "(>=6.0.0, <14.0)".
  const auto first_refused = leading_number(after(clues.front().line, ", <"));
  const auto compiler = supported_compiler(situation, first_refused.value_or(1000) - 1);
  if (compiler && compiler->family == HostCompiler::Family::gcc) return {{Remedy::set_variable("CXX", compiler->path)}};
  if (!situation.toolkit) return {};
  return {{Remedy::add_library(std::string(kHostCompilerPackage), situation.version())}};
}

Options torch_isolation(const Situation& situation, Clues& /*clues*/) {
  if (situation.context.pytorch() && situation.project.runs("uv")) return {without_build_isolation()};
  if (situation.context.pytorch()) return {{Remedy::add_feature("torch-pip")}, without_build_isolation()};
  return {{Remedy::by_hand("Install PyTorch in this Python environment first.", "pip install torch")}};
}

Options torch_standard(const Situation& /*situation*/, Clues& clues) {
  const int year = leading_number(after(after(clues.front().line, "error"), "C++")).value_or(17);
  return {{Remedy::add_feature(fmt::format("standard:{}", year))}};
}

}  // namespace

Menders torch_set_up_menders() {
  return {{.id = "torch-mismatch",
           .sentence = "PyTorch takes only a toolkit of its own CUDA major version.",
           .lines = {"mismatches the version that was used to compile"},
           .options = torch_toolkit},
          {.id = "torch-no-gpu",
           .sentence = "PyTorch sees no GPU, and has no list of architectures to build for.",
           .lines = {"arch_list[-1] += '+PTX'"},
           .options = torch_architectures},
          {.id = "torch-unknown-arch",
           .sentence = "This PyTorch does not know one of the architectures that it is asked to build for.",
           .lines = {"Unknown CUDA arch (*) or GPU not supported"},
           .options = torch_architectures},
          {.id = "torch-host-compiler",
           .sentence = "PyTorch refuses this C++ compiler as too new for the toolkit.",
           .lines = {"greater than the maximum required version by CUDA"},
           .options = torch_host_compiler},
          {.id = "torch-isolation",
           .sentence = "The build imports PyTorch, and the Python that runs it has none.",
           .lines = {"No module named 'torch'$"},
           .options = torch_isolation},
          {.id = "torch-standard",
           .sentence = "The project asks for an older C++ standard than PyTorch's headers need.",
           .lines = {"You need C++* to compile PyTorch", "C++* or later compatible compiler is required"},
           .causes_other_errors = true,
           .options = torch_standard}};
}

}  // namespace shim
