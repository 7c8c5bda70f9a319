// Source that needs the threads of a warp to run in lock-step, and source that cannot have them do so.
#include <boost/core/demangle.hpp>

#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/inspect/warp_exchanges.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_trials.hpp"

namespace shim {
namespace {

std::optional<Clue> exchanges_without_barrier(const Situation& situation, const Product& product) {
  Tool* tool = situation.tool;
  if (product.binary.code.targets.empty() || (tool == nullptr && product.origin && product.origin->was_examined)) {
    return std::nullopt;
  }
  // The PTX costs a compile, and the libraries' own use of volatile is sound.
  if (!contains(product.source_text(), "volatile") || (tool != nullptr && tool->builds_lock_step(situation.context))) {
    return std::nullopt;
  }
  if (tool == nullptr) {
    // Its call can tell, once it is made again.
    const bool can_tell = product.can_be_remade && !product.was_remade && contains(product.source_text(), "__shared__");
    if (!can_tell) return std::nullopt;
    return Clue{Clue::Kind::fact, product.name(),
                "its source has volatile shared memory, and it was built without the shim"};
  }
  for (const Path& source : product.sources) {
    const std::string function = find_exchange_without_barrier(tool->ptx_of(source, situation.context));
    if (function.empty()) continue;
    return Clue{Clue::Kind::fact, shell_quote(source.filename()),
                fmt::format("{} reads what another thread has just written, with no barrier",
                            boost::core::demangle(function.c_str()))};
  }
  return std::nullopt;
}

Options old_warps(const Situation& situation, Clues& /*clues*/) {
  const Remedies feature = for_these_sources("old-warps", situation);
  const auto& toolkit = situation.toolkit;
  if (!toolkit || has_lock_step_warps(toolkit->archs) ||
      NvccTrials(*toolkit, situation.context.cache()).can_lower_ptx()) {
    return {feature};
  }
  Remedies remedies{situation.toolkit_between({}, kLastWithLockStepWarps)};
  if (!remedies.front().is_by_hand()) append(remedies, feature);
  return {remedies};
}

Options old_warps_if_possible(const Situation& situation, Clues& clues) {
  if (situation.tool == nullptr) return {{Remedy::use_shim()}};
  Options options = old_warps(situation, clues);
  options.push_back({Remedy::by_hand(
      "The same file has code for newer GPUs, which lock-step warps would break. Check the program's results.")});
  return options;
}

Options new_warps(const Situation& situation, Clues& /*clues*/) {
  if (situation.tool == nullptr || !situation.tool->lowers_ptx()) return {};
  if (situation.context.policy().features.for_files(situation.tool->call().sources).has("old-warps")) return {};
  return {for_these_sources("new-warps", situation)};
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
       .sentence = "{} may rely on the threads of a warp running in lock-step, and give wrong results without that.",
       .examine = exchanges_without_barrier,
       .severity = Finding::Severity::warning,
       .options = old_warps_if_possible},
      {.id = "needs-new-warps",
       .sentence = "The line names only GPUs before 7.0, but the source compiles only for newer ones.",
       .is_last_resort = true,
       .options = new_warps}};
}

}  // namespace shim
