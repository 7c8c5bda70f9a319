// A build that finds no nvcc, or goes round the shim.
#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

/// Whether nvcc refuses an architecture that the shim cannot read either, such as sm_8O with the letter O.
bool refuses_mistyped_architecture(const Clue& clue) {
  for (const std::string_view wording :
       {"Unsupported gpu architecture '{}'$", "Value '{}' is not defined for option 'gpu-"}) {
    if (const auto refused = match_line(wording, clue.line)) return !read_arch_wish(refused->front());
  }
  return false;
}

Options through_shim(const Situation& /*situation*/, Clues& clues) {
  // The shim cannot repair a mistyped architecture, so using it would not help.
  std::erase_if(clues, refuses_mistyped_architecture);
  return {{Remedy::use_shim()}};
}

Options shim_error(const Situation& /*situation*/, Clues& clues) {
  if (contains(clues.front().line, "no such program")) return {{Remedy::by_hand("Check the command, or install it.")}};
  return {{Remedy::by_hand("", "nvcc-shim doctor")}};
}

Options no_nvcc(const Situation& situation, Clues& /*clues*/) {
  return {{situation.toolkit ? Remedy::use_shim() : situation.suitable_toolkit()}};
}

}  // namespace

Menders lost_nvcc_menders() {
  return {
      {.id = "bypassed-shim",
       .sentence = "The build seems to call an nvcc directly. If it did use the shim, the error is the project's own.",
       .lines = {"nvcc fatal *Unsupported gpu architecture", "nvcc fatal *is not defined for option",
                 "nvcc fatal *Unknown option '-", "nvcc fatal *Option '--generate-code",
                 "nvcc fatal *Unknown arch name", "nvcc fatal *redefinition of argument",
                 "nvcc fatal *A single input file is required", "nvcc fatal *t know what to do with",
                 "nvcc fatal *expected a number", "/bin/nvcc: No such file", "/bin/nvcc: not found",
                 "/bin/nvcc: Command not found", "No such file or directory: '*/bin/nvcc",
                 "/bin/nvcc is not a full path to an existing compiler"},
       .needs_new_remedy = true,
       .options = through_shim},
      {.id = "no-nvcc",
       .sentence = "The build found no nvcc.",
       .lines = {" nvcc: not found", " nvcc: command not found", " nvcc: Command not found", " nvcc: No such file",
                 "No CMAKE_CUDA_COMPILER could be found", "CUDA_HOME environment variable is not set",
                 "Failed to find nvcc", "Specify CUDA_TOOLKIT_ROOT_DIR", "no CUDA toolkit was found"},
       .options = no_nvcc},
      {.id = "mixed-runtimes",
       .sentence =
           "The compiler, the headers and the runtime come from different toolkits, or the runtime is not linked.",
       .lines = {"error*__cudaLaunch", "may conflict with libcudart", "nvlink *Uncompress failed",
                 "nvlink *newer than toolkit", "CUDA toolkit headers are incompatible"},
       .missing_symbols = "__cuda* cudaGetDeviceProperties_v2*",
       .options = through_shim},
      {.id = "shim-error",
       .sentence = "The shim itself stopped the build.",
       .lines = {"nvcc-shim: error: "},
       .options = shim_error}};
}

}  // namespace shim
