// Programs and libraries that link, and then do not load.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The libraries that a product needs and that the user's own shell would not find.
Words missing_libraries(const Situation& situation, const Product& product) {
  if (!product.binary.is_loaded()) return {};
  Words missing = try_loading(product.file, situation.plain_shell).missing;
  std::erase_if(missing, is_driver_library);
  return missing;
}

std::optional<Clue> misses_cuda_library(const Situation& situation, const Product& product) {
  for (const auto& library : missing_libraries(situation, product)) {
    // A library that is loaded through another needs the run path in that other.
    if (situation.provides(library) && has(product.binary.needed_libraries, library)) {
      return Clue{Clue::Kind::fact, product.name(), fmt::format("{} needs {}", product.name(), library)};
    }
  }
  return std::nullopt;
}

std::optional<Clue> misses_other_library(const Situation& situation, const Product& product) {
  // A library is loaded by a program, which may bring what it needs.
  if (situation.tool != nullptr || !product.is_used || product.binary.kind != Binary::Kind::program) {
    return std::nullopt;
  }
  const Words missing = missing_libraries(situation, product);
  if (missing.empty() || misses_cuda_library(situation, product)) return std::nullopt;
  return Clue{Clue::Kind::fact, missing.front(), fmt::format("{} needs {}", product.name(), join_as_list(missing))};
}

Options library_path(const Situation& situation, Clues& clues) {
  const Paths copies = situation.project.files_ending_in({"/" + clues.front().name});
  if (copies.empty()) {
    return {{Remedy::by_hand("Add the directory that holds it to LD_LIBRARY_PATH when you run the program.")}};
  }
  return {{Remedy::by_hand(
      "The project has it. Name its directory when you run the program.",
      fmt::format("export LD_LIBRARY_PATH={}:\"$LD_LIBRARY_PATH\"", shell_quote(copies.front().parent_path())))}};
}

}  // namespace

Menders loading_menders() {
  return {{.id = "no-run-path",
           .sentence = "{} would not start in a plain shell, where the loader does not find the toolkit's libraries.",
           .examine = misses_cuda_library,
           .remedy = Remedy::add_feature("run-path")},
          {.id = "library-off-the-path",
           .sentence = "A plain shell would not find {}, which the program needs in order to start.",
           .examine = misses_other_library,
           .severity = Finding::Severity::warning,
           .options = library_path}};
}

}  // namespace shim
