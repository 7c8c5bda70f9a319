// A name that this toolkit lacks and nothing restores, but that another release has.
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/name_lifetimes.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

Options removed_name(const Situation& situation, Clues& clues) { return {{older_release_with(clues, situation)}}; }

Options newer_name(const Situation& situation, Clues& clues) {
  // A library's own header asks for it only if that header is borrowed from another toolkit.
  std::erase_if(clues, [](const Clue& clue) {
    return library_of_file(base_name(clue.line.substr(0, clue.line.find_first_of("(:")))).has_value();
  });
  return {{newer_release_with(clues, situation)}};
}

/// An installed toolkit is tried. Any other must be known to have the name.
Options removed_library_name(const Situation& situation, Clues& clues) {
  if (const Toolkit* proven = toolkit_that_compiles(situation)) {
    return {{Remedy::use_toolkit(proven->root, proven->version)}};
  }
  Clues known = clues;
  const Remedy older = older_release_with(known, situation);
  if (known.empty() && clues.front().kind != Clue::Kind::missing_file) return {};
  if (known.empty()) return {{Remedy::by_hand("No release is known to have it among its public headers.")}};
  clues = known;
  const bool has_failed_its_trial = situation.tool != nullptr && older.kind == Remedy::Kind::use_toolkit;
  if (has_failed_its_trial) return {};
  return {{older}};
}

}  // namespace

Menders other_release_menders() {
  return {{.id = "name-of-older-release",
           .sentence = "The source uses {}, which only an older CUDA has.",
           .unknown_names = "cu[!b]* cubl* CU* npp* *Info_t",
           .missing_symbols = "cusparse* npp*",
           .options = removed_name},
          {.id = "name-of-newer-release",
           .sentence = "The source uses {}, which only a newer CUDA has.",
           .unknown_names = "cu* CU* npp* *Info_t thrust::*",
           .missing_files = "thrust/*.h cub/*.cuh",
           .options = newer_name},
          {.id = "removed-library-name",
           .sentence =
               "The source uses a name that this toolkit's Thrust or CUB lacks. An old project's was probably removed.",
           .unknown_names = "thrust::* cub::*",
           .missing_files = "thrust/*.h cub/*.cuh",
           .options = removed_library_name}};
}

}  // namespace shim
