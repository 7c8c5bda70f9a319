// A name that this toolkit's libraries lack, and that nothing restores.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options removed_library_name(const Situation& situation, Clues& /*clues*/) {
  if (const Toolkit* proven = toolkit_that_compiles(situation)) {
    return {{Remedy::use_toolkit(proven->root, proven->version)}};
  }
  const Remedy older = toolkit_before_this_one(situation);
  const bool has_failed_its_trial = situation.tool != nullptr && older.kind == Remedy::Kind::use_toolkit;
  if (has_failed_its_trial) return {};
  return {{older}};
}

}  // namespace

Menders other_release_menders() {
  return {
      {.id = "removed-library-name",
       .sentence = "The source uses a name that this toolkit's libraries lack. An old project's was probably removed.",
       .lines = {"error*CUmemLocation", "error*CUgraphEdgeData"},
       .unknown_names = "thrust::* cub::* cusparse[A-Z]* cusolver[A-Z]* npp[is][A-Z]* csr*Info_t CUSPARSE_*",
       .missing_files = "thrust/*.h cub/*.cuh",
       .options = removed_library_name}};
}

}  // namespace shim
