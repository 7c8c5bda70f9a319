// A toolkit that disagrees with the host compiler or the C library.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

Options host_compiler(const Situation& situation, Clues& /*clues*/) {
  if (!situation.toolkit) return {{situation.suitable_toolkit()}};
  if (supported_compiler(situation)) return {{Remedy::use_shim()}};
  return {{Remedy::add_library(std::string(kHostCompilerPackage), situation.version())}};
}

Options gcc_11(const Situation& situation, Clues& /*clues*/) {
  constexpr int kNewestThatWorks = 10;
  const auto compiler = supported_compiler(situation, kNewestThatWorks);
  if (compiler && compiler->family == HostCompiler::Family::gcc) {
    return {{Remedy::change_setting("host-compiler", compiler->path)}};
  }
  return {{Remedy::add_package(fmt::format("g++-{}", kNewestThatWorks))}};
}

Options new_glibc(const Situation& situation, Clues& /*clues*/) {
  return {{Remedy::use_shim()}, {situation.toolkit_between(kFirstForEveryGlibc, situation.needs.newest)}};
}

}  // namespace

Menders host_compiler_menders() {
  return {{.id = "host-compiler",
           .sentence = "The host compiler, which nvcc uses for the CPU code, is missing or too new for the toolkit.",
           .lines = {"unsupported GNU version", "unsupported clang version",
                     "Failed to preprocess host compiler properties", "cannot execute 'cc1plus",
                     "error trying to exec 'cc1plus"},
           .options = host_compiler},
          {.id = "gcc-11",
           .sentence = "CUDA before 11.6 cannot read the <functional> of gcc 11.",
           .lines = {"std_function.h*parameter packs not expanded"},
           .causes_other_errors = true,
           .options = gcc_11},
          {.id = "new-glibc",
           .sentence = "The toolkit's math headers clash with those of this system's C library.",
           .lines = {"exception specification is incompatible*cospi", "exception specification is incompatible*sinpi",
                     "exception specification is incompatible*rsqrt"},
           .options = new_glibc},
          {.id = "host-intrinsics",
           .sentence = "nvcc cannot read some of this gcc's headers for processor instructions.",
           .lines = {"intrin.h(*): error"},
           .remedy = Remedy::add_feature("host-intrinsics")}};
}

}  // namespace shim
