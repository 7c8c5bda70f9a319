// What a download or a clone of the project left out.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Options empty_submodule(const Situation& situation, Clues& clues) {
  std::erase_if(clues,
                [&](const Clue& clue) { return clue.kind == Clue::Kind::missing_file && is_of_cuda(clue, situation); });
  const Words empty = situation.project.empty_submodules();
  if (empty.empty()) return {};
  return {{Remedy::by_hand(fmt::format("Nothing is in {}.", shell_join(empty)),
                           "git submodule update --init --recursive")}};
}

}  // namespace

Menders checkout_menders() {
  return {
      {.id = "empty-submodule",
       .sentence = "A git submodule of the project has not been fetched.",
       .lines = {"does not contain a CMakeLists.txt file", "No rule to make target", "No targets specified and no make",
                 "Cannot find source file", "missing and no known rule to make it"},
       .missing_files = "*",
       .options = empty_submodule}};
}

}  // namespace shim
