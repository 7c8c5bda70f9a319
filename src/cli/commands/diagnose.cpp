#include <unistd.h>

#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/decoder.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

LogEvidence read_log(const Request& request) {
  if (request.operands.empty() && ::isatty(STDIN_FILENO) == 1) {
    throw Error("there is no log to read\nhelp: name one, or pipe a build in: make 2>&1 | nvcc-shim diagnose");
  }
  const std::string path = request.operands.empty() ? "-" : request.operands.front();
  if (file_info(path).value_or(FileInfo()).is_regular()) refuse_binary(path);
  LogScan scan;
  TextDecoder decoder;
  if (!read_in_pieces(path, [&](std::string_view piece) { scan.feed(decoder.decode(piece)); })) {
    throw Error(fmt::format("cannot read {}: {}\nhelp: name a file that holds a build's output", in_quotes(path),
                            last_system_error()));
  }
  return scan.finish();
}

/// The settings of the logged build that bear on the diagnosis. A log may come from anywhere, so it can name no program
/// to run: a toolkit counts only if it is among those installed.
Flags trusted_flags(const Recipe& logged, const Context& context) {
  Flags flags;
  for (const auto& [name, value] : logged.settings) {
    const auto is_that = [&value = value](const Toolkit& toolkit) { return toolkit.root == value; };
    const bool is_safe_toolkit =
        name == "toolkit" && (!contains(value, "/") || std::ranges::any_of(context.finder().installed(), is_that));
    if (!is_safe_toolkit && !is_one_of(name, {"gpus", "driver", "arch-mode", "legacy", "compat", "jobs"})) continue;
    try {
      Settings().set(name, {value, "the log"});
      flags.emplace_back(name, value);
    } catch (const Error&) {
      continue;
    }
  }
  append(flags, context.settings().flags());
  return flags;
}

std::string report_text(const Findings& findings, const Build& build, const LogEvidence& log) {
  if (findings.empty() && log.first_error.empty()) {
    return "Nothing in this log is recognised as an error. Check that it includes standard error (2>&1).\n";
  }
  if (findings.empty()) {
    return fmt::format("Nothing in this log is recognised as a problem with CUDA. Its first error is:\n  {}\n",
                       log.first_error);
  }
  std::string text = findings_text(findings, std::nullopt);
  const std::string next = next_command(findings, build);
  const auto is_exhausted = [](const Finding& finding) { return finding.remedies.empty(); };
  if (std::ranges::any_of(findings, is_exhausted)) {
    text += "The build already had every remedy that is known for this.\n";
  }
  if (next.empty()) return text;
  text += fmt::format("{} {}\n", heading("next:"), good(next));
  text += "Clean the project first. With `fix` in place of `run`, that is not needed.\n";
  if (log.ran_as.empty()) text += fmt::format("Put your own build command in place of `{}`.\n", build.command);
  return text;
}

}  // namespace

int diagnose_command(const Context& own_context, const Request& request) {
  const LogEvidence log = read_log(request);
  Words command;
  const auto logged = read_run_command(log.ran_as, command);

  Build build{logged.value_or(Recipe())};
  Context context(own_context.installation(), trusted_flags(build.in_force, own_context));
  context.set_build_command({});
  for (const auto& [name, value] : own_context.settings().flags()) build.in_force.settings[name] = value;
  const Project project({});
  Situation situation = situation_of(context, project);
  situation.in_force = build.in_force;
  situation.ran_through_shim = logged.has_value();

  const Findings findings = advise(log, situation);
  const auto is_of_pytorch = [](const Finding& finding) { return finding.id.starts_with("torch-"); };
  if (std::ranges::any_of(findings, is_of_pytorch)) build.command = "pip install --no-build-isolation .";
  if (logged) build.command = shell_join(command);

  if (!request.has("json")) {
    print(report_text(findings, build, log));
    return 0;
  }
  const Json report{{"findings", findings_json(findings, build)},
                    {"next", next_command(findings, build)},
                    {"first_error", log.first_error}};
  print(to_text(report) + "\n");
  return 0;
}

}  // namespace shim
