// An object or archive that came with the project without its source, and calls the runtime of another CUDA.
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/name_lifetimes.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The input of the link that uses `symbol` and cannot be compiled again.
std::optional<Path> prebuilt_user_of(const std::string& symbol, const Situation& situation) {
  for (const Path& input : situation.tool->call().inputs) {
    const auto binary = read_binary(input);
    if (!binary || !binary->undefined_symbols.contains(symbol)) continue;
    if (situation.project.sources_of(input, *binary).empty()) return input;
  }
  return std::nullopt;
}

Options release_of_the_object(const Situation& situation, Clues& clues) {
  if (situation.tool == nullptr || !situation.toolkit) return {};
  const Remedy remedy = other_release_with(clues, situation);
  Clues explained;
  for (Clue clue : clues) {
    const auto file = prebuilt_user_of(clue.name, situation);
    if (!file) continue;
    clue.name = shell_quote(file->lexically_proximate(situation.project.directory()));
    explained.push_back(clue);
  }
  clues = explained;
  return {{remedy}};
}

}  // namespace

Menders prebuilt_objects_menders() {
  return {{.id = "object-of-other-release",
           .sentence = "{} came without its source, and needs the runtime of another CUDA.",
           .missing_symbols = "__cuda* cuda[A-Z]*",
           .options = release_of_the_object}};
}

}  // namespace shim
