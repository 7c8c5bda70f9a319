#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/launch/fix/loop.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/layout.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Words steps_of(const FixResult& result) {
  Words steps;
  for (const Finding& finding : result.mended) {
    for (const Remedy& remedy : finding.remedies) append_once(steps, describe(remedy));
  }
  return steps;
}

/// A download is all that stands in the way if a remedy is left that the shim could carry out.
void report_remaining(const Finding& finding, const FixResult& result, const FixRequest& request) {
  std::string message = message_of(finding);
  const auto download = std::ranges::find_if(finding.remedies, &Remedy::downloads);
  if (download != finding.remedies.end() && !request.may_download) {
    message += fmt::format("\nhelp: to {}, run this again with --yes", describe(*download));
  } else if (finding.remedies.empty() || download != finding.remedies.end()) {
    message += "\nEvery remedy that is known for this has been tried.";
  }
  if (result.last.outcome.succeeded()) {
    report(Verbosity::warn, message);
  } else {
    report_error(message);
  }
}

void report_result(const FixResult& result, const FixRequest& request, const Build& build) {
  for (const Finding& finding : result.remaining) report_remaining(finding, result, request);
  const Attempt& last = result.last;
  if (result.attempts == 0 || last.outcome.was_asked_to_end) return;

  std::string steps;
  for (const auto& step : steps_of(result)) steps += "\n  - " + step;
  if (!steps.empty()) steps.insert(0, " What was done:");
  const std::string attempts = count_of(result.attempts, "attempt");
  if (last.outcome.succeeded()) {
    report_progress(fmt::format("the build succeeded after {}.{}\nTo repeat it in one go:\n  {}", attempts, steps,
                                build.in_force.command(build.command)));
    return;
  }
  std::string message = fmt::format("the build failed after {}.{}", attempts, steps);
  if (result.remaining.empty() && !last.log.first_error.empty()) {
    message +=
        fmt::format("\nIts first error is not one that the shim knows or can mend:\n  | {}", last.log.first_error);
  }
  if (!last.kept_log.empty()) message += fmt::format("\nThe output is kept in\n  {}", last.kept_log);
  report_error(message);
}

int status_of(const FixResult& result) {
  const Outcome& outcome = result.last.outcome;
  if (result.attempts == 0) return 1;
  return outcome.end == Outcome::End::signalled ? 128 + outcome.code : outcome.code;
}

Json result_json(const FixResult& result, const Build& build) {
  return {{"ok", result.last.outcome.succeeded()},
          {"status", status_of(result)},
          {"attempts", result.attempts},
          {"steps", steps_of(result)},
          {"mended", findings_json(result.mended, build)},
          {"findings", findings_json(result.remaining, build)},
          {"first_error", result.last.outcome.succeeded() ? "" : result.last.log.first_error},
          {"settings", result.recipe.settings},
          {"mounts", result.recipe.mounts},
          {"variables", result.recipe.variables},
          {"command", build.in_force.command(build.command)},
          {"log", result.last.kept_log.native()}};
}

}  // namespace

int fix_command(const Context& context, const Request& request) {
  const FixRequest wanted{.command = request.operands,
                          .given = {context.settings().flags(), request.values("mount")},
                          .clean = join(request.values("clean"), "; "),
                          .may_download = request.has("yes"),
                          .forgets = request.has("fresh"),
                          .frees_stdout = request.has("json")};
  const FixResult result = fix_build(context.installation(), wanted);
  const Build build{result.recipe, shell_join(request.operands)};
  report_result(result, wanted, build);
  if (request.has("json")) print(to_text(result_json(result, build)) + "\n");
  return result.attempts == 0 ? 1 : exit_like(result.last.outcome);
}

}  // namespace shim
