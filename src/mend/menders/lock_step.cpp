// Source that needs the threads of a warp to run in lock-step.
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/source/silent_faults.hpp"

namespace shim {
namespace {

std::optional<Clue> exchanges_without_barrier(const Situation& situation, const Product& product) {
  if (product.binary.code.targets.empty() || situation.is_on("old-warps")) return std::nullopt;
  if (situation.tool == nullptr && product.origin && product.origin->was_examined) return std::nullopt;
  const std::string statement = find_lock_step_exchange(product.source_text());
  if (statement.empty()) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(), statement};
}

Options old_warps(const Situation& situation, Clues& /*clues*/) {
  const Remedy feature = Remedy::add_feature("old-warps");
  if (situation.toolkit && has_lock_step_warps(situation.toolkit->archs)) return {{feature}};
  const Remedy toolkit = situation.toolkit_between({}, kLastWithLockStepWarps);
  if (toolkit.is_by_hand()) return {{toolkit}};
  return {{toolkit, feature}};
}

}  // namespace

Menders lock_step_menders() {
  return {
      {.id = "old-shuffles",
       .sentence = "The source uses warp shuffles or votes without _sync, which need the lock-step warps of old GPUs.",
       .lines = {"without '.sync' is not supported"},
       .unknown_names = "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all",
       .options = old_warps},
      {.id = "lock-step-warps",
       .sentence = "The source of {} relies on the threads of a warp running in lock-step, and may give wrong results.",
       .examine = exchanges_without_barrier,
       .severity = Finding::Severity::warning,
       .options = old_warps}};
}

}  // namespace shim
