// A header or library of CUDA that the build does not find.
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

/// An installed toolkit that suits the build and has every one of `files`.
std::optional<Remedy> toolkit_with(const Clues& files, const Situation& situation) {
  std::vector<Toolkit> candidates = situation.context.finder().installed();
  std::erase_if(candidates, [&](const Toolkit& toolkit) {
    return !std::ranges::all_of(files, [&](const Clue& file) { return situation.provides(toolkit, file.name); });
  });
  const Toolkit* best = suitable_toolkit(situation.needs, candidates).installed;
  if (best == nullptr) return std::nullopt;
  return Remedy::use_toolkit(best->root, best->version);
}

/// The shared libraries do the same and need no download. That does not hold for cuFFT, whose callbacks need the
/// archive.
Options shared_twins(const Situation& situation, Clues& clues) {
  std::erase_if(clues, [&](const Clue& clue) {
    return situation.tool == nullptr || situation.provides(clue.name) ||
           !situation.provides(replace_all_copy(clue.name, "_static.a", ".so"));
  });
  const Remedy remedy = Remedy::add_feature("shared-libraries");
  return is_new(remedy, situation) ? Options{{remedy}} : Options();
}

Options missing_library(const Situation& situation, Clues& clues) {
  std::erase_if(clues, [&](const Clue& clue) { return !is_of_cuda(clue, situation); });
  if (std::ranges::any_of(clues, is_of_the_driver)) {
    return {{Remedy::by_hand("It comes with NVIDIA's driver. Install that, or run the program on another machine.")}};
  }
  if (!situation.toolkit) return {{situation.suitable_toolkit()}};

  Clues lacking = clues;
  std::erase_if(lacking, [&](const Clue& clue) { return situation.provides(clue.name); });
  if (lacking.empty()) return {{Remedy::use_shim()}};
  // Another toolkit costs a rebuild, but no download. One that was chosen for a reason stays, and gets the library.
  const bool was_chosen = situation.in_force.settings.contains("toolkit");
  const auto other = toolkit_with(lacking, situation);
  const auto can_be_fetched = [](const Clue& clue) { return library_of_file(clue.name).has_value(); };
  if (other && !(was_chosen && std::ranges::all_of(lacking, can_be_fetched))) return {{*other}};

  Remedies downloads;
  for (const Clue& clue : lacking) {
    const auto library = library_of_file(clue.name);
    if (library) append_once(downloads, Remedy::add_library(std::string(*library), situation.version()));
  }
  return {downloads};
}

}  // namespace

Menders cuda_library_menders() {
  return {{.id = "missing-archive",
           .sentence = "The toolkit lacks {}, but has the same as a shared library.",
           .missing_files = "libcublas_static.a libcublasLt_static.a libcurand_static.a libcusparse_static.a "
                            "libcusolver_static.a",
           .options = shared_twins},
          {.id = "missing-library",
           .sentence = "The build did not find {}. That is part of CUDA.",
           .missing_files = "*",
           .options = missing_library}};
}

}  // namespace shim
