// A header or library that is no part of CUDA.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Options other_dependency(const Situation& situation, Clues& clues) {
  if (const Paths copies = situation.project.files_ending_in({"/" + clues.front().name}); !copies.empty()) {
    return {{Remedy::by_hand(
        fmt::format("The project has it as {}, where this step does not look.", shell_quote(copies.front())))}};
  }
  if (clues.front().name == "Python.h") {
    return {{Remedy::by_hand("Install Python's headers: the package python3-dev on Debian and Ubuntu.")}};
  }
  return {
      {Remedy::by_hand(fmt::format("If a library provides it, install that library's development package.\n"
                                   "On Debian and Ubuntu, `apt-file search {}` names the package.",
                                   shell_quote(clues.front().name)))}};
}

}  // namespace

Menders dependency_menders() {
  return {{.id = "missing-dependency",
           .sentence = "{} was not found. It is not part of CUDA.",
           .missing_files = "*",
           .options = other_dependency}};
}

}  // namespace shim
