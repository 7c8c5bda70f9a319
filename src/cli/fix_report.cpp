#include "nvcc_shim/cli/fix_report.hpp"

#include <unistd.h>

#include "nvcc_shim/mend/loop/set_aside.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/layout.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

/// `recipe` with the toolkit named by its release, and a compiler by its name, wherever that leads to the same.
Recipe without_local_paths(Recipe recipe, const Toolkit& toolkit, const Context& context) {
  const ToolkitFinder finder(context.cache(), context.settings().search(), context.installation().prefix);
  const auto is_that = [&](const Toolkit& other) { return other.nvcc == toolkit.nvcc; };
  if (std::ranges::any_of(finder.installed(), is_that)) recipe.settings["toolkit"] = to_string(toolkit.version);
  if (const auto compiler = recipe.settings.find("host-compiler"); compiler != recipe.settings.end()) {
    const std::string name(base_name(compiler->second));
    if (find_program(name) == compiler->second) compiler->second = name;
  }
  return recipe;
}

std::string install_command_for(const Toolkit& toolkit, const Words& features) {
  Recipe recipe;
  for (const auto& entry : features) {
    if (entry.starts_with("package:")) recipe.packages.emplace(after(entry, ":"), "");
  }
  for (const StorePart& part : store_parts()) {
    if (part.version != toolkit.version || !part.is_whole()) continue;
    recipe.download = part.version;
    if (part.name != kToolkitPart) recipe.libraries.push_back(part.name);
  }
  const std::string command = recipe.install_command();
  return command.empty() ? "" : command + " --yes";
}

/// The calls that mend themselves print nothing, so that the build's output stays as it would be.
void tell_what_calls_mended(const Findings& mended) {
  Words told;
  for (const Finding& finding : mended) {
    if (!finding.was_mended_in_call || has(told, finding.id)) continue;
    told.push_back(finding.id);
    report_progress("mended: " + finding.text);
  }
}

void tell_of_kept_copies(const Paths& copies) {
  if (copies.empty()) return;
  const Path example = copies.front().lexically_proximate(real_path("."));
  report_progress(
      fmt::format("{} from before had to be made again. Each earlier copy is kept, as {} is.\n"
                  "help: to remove them: find . -name '*{}' -delete",
                  count_of(copies.size(), "file"), shell_quote(example), SetAside::kSuffix));
}

}  // namespace

FixReport::FixReport(const FixResult& result, const FixRequest& request, const Context& context)
    : result_(result), request_(request), build_{result.recipe, shell_join(request.command)} {
  if (!result.toolkit) return;
  build_.in_force = without_local_paths(result.recipe, *result.toolkit, context);
  install_command_ = install_command_for(*result.toolkit, result.recipe.features());
}

FixReport::Verdict FixReport::verdict() const {
  if (!result_.last.outcome.succeeded() || result_.last.was_stopped()) return Verdict::failed;
  const auto has_one = [&](Severity severity) {
    return std::ranges::find(result_.remaining, severity, &Finding::severity) != result_.remaining.end();
  };
  if (has_one(Severity::error)) return Verdict::unusable;
  if (has_one(Severity::warning)) return Verdict::doubtful;
  return result_.has_compiled || result_.has_products ? Verdict::succeeded : Verdict::nothing_compiled;
}

int FixReport::status() const {
  const Outcome& outcome = result_.last.outcome;
  if (result_.attempts == 0 || verdict() == Verdict::unusable) return 1;
  return outcome.end == Outcome::End::signalled ? 128 + outcome.code : outcome.code;
}

/// That of a compiler, which the build's output may not show.
std::string FixReport::first_error() const {
  for (const CallRecord* record : result_.last.failed_calls()) {
    if (!record->first_error.empty()) return record->first_error;
  }
  return result_.last.outcome.succeeded() ? "" : result_.last.log.first_error;
}

void FixReport::tell_remaining(const Finding& finding) const {
  std::string message = message_of(finding);
  if (finding.can_be_mended() && finding.needs_download() && !request_.may_download) {
    message += fmt::format("\nhelp: to {}, run this again with --yes", join_as_list(steps_of({finding})));
  } else if (finding.can_be_mended() && result_.attempts >= kMaxAttempts - 1) {
    message += "\nhelp: that was the last attempt; another `nvcc-shim fix` goes on from here";
  } else if (finding.remedies.empty()) {
    message += finding.is_of_products ? "\nThe build does not make it any better. If the project has its source, clean "
                                        "the project and run this again."
                                      : "\nEvery remedy that is known for this has been tried.";
  }
  if (finding.severity == Severity::error) {
    report_error(message);
  } else {
    report(Verbosity::warn, message);
  }
}

void FixReport::tell_failure(const std::string& steps) const {
  std::string message = fmt::format("the build failed after {}.{}", count_of(result_.attempts, "attempt"), steps);
  if (result_.remaining.empty() && !first_error().empty()) {
    message += fmt::format("\nIts first error is not one that the shim knows or can mend:\n  | {}", first_error());
  }
  if (!result_.last.kept_log.empty()) message += fmt::format("\nThe output is kept in\n  {}", result_.last.kept_log);
  report_error(message);
}

void FixReport::tell_how_to_repeat(const std::string& summary) const {
  if (!is_shown(Verbosity::warn)) return;
  report_progress(summary + "\nTo repeat it in one go:");
  // The layout of a message would indent a line break inside the user's own words.
  if (!install_command_.empty()) write_all(STDERR_FILENO, fmt::format("    {}\n", install_command_));
  write_all(STDERR_FILENO, fmt::format("    {}\n", build_.in_force.command(build_.command)));
}

void FixReport::tell() const {
  tell_what_calls_mended(result_.mended);
  tell_of_kept_copies(result_.kept_copies);
  for (const Finding& finding : result_.remaining) tell_remaining(finding);
  if (result_.attempts == 0 || result_.last.outcome.was_asked_to_end) return;

  std::string steps;
  for (const auto& step : steps_of(result_.mended)) steps += "\n  - " + step;
  if (!steps.empty()) steps.insert(0, " What was done:");
  switch (verdict()) {
    case Verdict::succeeded:
      if (!result_.has_compiled) {
        return tell_how_to_repeat("nothing was compiled. What was built before is there, and shows no fault." + steps);
      }
      return tell_how_to_repeat(
          fmt::format("the build succeeded after {}.{}", count_of(result_.attempts, "attempt"), steps));
    case Verdict::doubtful:
      return tell_how_to_repeat("the command ended well, but heed the warnings above." + steps);
    case Verdict::nothing_compiled:
      return tell_how_to_repeat("the command ended well, but nothing was compiled." + steps);
    case Verdict::unusable:
      return report_error("the command ended with status 0, but what it built is incomplete or cannot run." + steps);
    case Verdict::failed:
      return tell_failure(steps);
  }
}

Json FixReport::json() const {
  constexpr const char* kVerdicts[] = {"succeeded", "doubtful", "nothing-compiled", "unusable", "failed"};
  return {{"ok", verdict() == Verdict::succeeded},
          {"verdict", kVerdicts[static_cast<size_t>(verdict())]},
          {"status", status()},
          {"attempts", result_.attempts},
          {"steps", steps_of(result_.mended)},
          {"mended", findings_json(result_.mended, build_)},
          {"findings", findings_json(result_.remaining, build_)},
          {"first_error", first_error()},
          {"settings", result_.recipe.settings},
          {"mounts", result_.recipe.mounts},
          {"variables", result_.recipe.variables},
          {"install", install_command_},
          {"command", build_.in_force.command(build_.command)},
          {"kept", Words(result_.kept_copies.begin(), result_.kept_copies.end())},
          {"log", result_.last.kept_log.native()}};
}

}  // namespace shim
