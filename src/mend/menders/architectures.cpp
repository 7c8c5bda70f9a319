// Architectures that a tool of the build cannot handle as they are written.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Options sccache_architectures(const Situation& situation, Clues& /*clues*/) {
  if (!find_program("sccache")) return {};
  const Remedy without = Remedy::by_hand("Take sccache off PATH for this build.");
  if (situation.needs.hardware.gpus.size() != 1) return {{without}};
  return {{Remedy::change_setting("arch-mode", "only")}, {without}};
}

Options cmake_native(const Situation& situation, Clues& /*clues*/) {
  if (situation.needs.hardware.gpus.empty()) return {{name_the_gpu()}};
  const std::string list = replace_all_copy(gpu_names(situation.needs.hardware.gpus, ";"), ".", "");
  return {{Remedy::add_feature("cmake-native")},
          {Remedy::by_hand(fmt::format("Configure a new build directory, or give CMake {}.",
                                       shell_quote("-DCMAKE_CUDA_ARCHITECTURES=" + list)))}};
}

Options listed_gpus(const Situation& situation, Clues& /*clues*/) {
  if (find_program("nvidia-smi")) return {};
  if (situation.needs.hardware.gpus.empty()) return {{name_the_gpu()}};
  return {{Remedy::add_feature("listed-gpus")}};
}

}  // namespace

Menders architectures_menders() {
  return {{.id = "cmake-no-gpu",
           .sentence = "CMake cannot resolve the architecture \"native\", because it sees no GPU.",
           .lines = {"is set to 'native', but no"},
           .options = cmake_native},
          {.id = "asks-nvidia-smi",
           .sentence = "The build asks nvidia-smi about the GPU, and this machine has none.",
           .lines = {"No such file or directory: 'nvidia-smi'"},
           .missing_files = "bin/nvidia-smi",
           .is_last_resort = true,
           .options = listed_gpus},
          {.id = "sccache-architectures",
           .sentence = "sccache cannot build several kinds of machine code from one virtual architecture.",
           .lines = {"fatbinary fatal*Could not open input file '*.cubin'"},
           .options = sccache_architectures},
          {.id = "specific-arch",
           .sentence = "The source needs an `a` or `f` target, and -arch also builds the plain one beside it.",
           .lines = {"ptxas*'wgmma*not supported on .target 'sm_90'$", "ptxas*'setmaxnreg*not supported on .target",
                     "ptxas*'tcgen05*not supported on .target", "ptxas*block scale*not supported on .target"},
           .remedy = Remedy::add_feature("specific-arch")}};
}

}  // namespace shim
