#include "nvcc_shim/mend/loop/loop.hpp"

#include "nvcc_shim/os/messages.hpp"

namespace shim {
namespace {

/// Returns whether the loop may go on.
bool attempt(Mendable& build, LoopResult& result) {
  if (result.attempts > 0) report_progress(fmt::format("building again (attempt {})", result.attempts + 1));
  ++result.attempts;
  result.last = build.attempt();
  result.remaining.clear();
  for (const CallRecord& record : result.last.calls) {
    for (Finding finding : record.mended) {
      // Calls that run at once meet the same problem.
      const auto is_same = [&](const Finding& other) {
        return other.id == finding.id && other.remedies == finding.remedies;
      };
      finding.was_mended_in_call = true;
      if (std::ranges::none_of(result.mended, is_same)) result.mended.push_back(finding);
    }
  }
  return !result.last.was_stopped();
}

/// Carries out the remedies of `causes`, or others where those fail. Returns the findings that it mended.
Findings apply_or_find_another_way(Mendable& build, const Attempt& last, Findings& causes) {
  size_t failed = build.count_failed_remedies();
  Findings applied = build.apply(causes);
  while (applied.empty() && build.count_failed_remedies() > failed) {
    failed = build.count_failed_remedies();
    Findings others = build.diagnose(last);
    applied = build.apply(others);
    // If no way works, the first is the one to tell the user.
    if (!applied.empty()) causes = others;
  }
  return applied;
}

/// Returns whether to build again.
bool mend(Mendable& build, LoopResult& result, bool may_act) {
  const Attempt& last = result.last;
  if (may_act && build.put_back_what_is_missed(last)) return true;
  result.remaining = build.diagnose(last);
  Findings applied = may_act ? apply_or_find_another_way(build, last, result.remaining) : Findings();

  // No file from before is the cause of an error in the source, so such an error ends the loop at once.
  const auto is_link = [](const CallRecord* record) { return record->call.links && !record->call.inputs.empty(); };
  if (!applied.empty() || last.outcome.succeeded() || std::ranges::all_of(last.failed_calls(), is_link)) {
    Findings faults = build.check_products(last);
    if (may_act) append(applied, build.apply(faults));
    append(result.remaining, faults);
  }
  append(result.mended, applied);
  return !applied.empty();
}

}  // namespace

LoopResult run_loop(Mendable& build) {
  LoopResult result;
  // One attempt is kept for going back.
  while (attempt(build, result) && mend(build, result, result.attempts < kMaxAttempts - 1)) continue;
  if (result.last.was_stopped() || result.last.outcome.succeeded() || !build.go_back()) return result;

  report(Verbosity::warn, "the project does not build with that remedy; going back to the settings that built it");
  if (attempt(build, result)) mend(build, result, false);
  return result;
}

}  // namespace shim
