#include "nvcc_shim/launch/run_build.hpp"

#include "nvcc_shim/diagnosis/log/scan.hpp"
#include "nvcc_shim/diagnosis/machine_checks.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/launch/environment.hpp"
#include "nvcc_shim/launch/feature_environment.hpp"
#include "nvcc_shim/launch/journal.hpp"
#include "nvcc_shim/launch/mounted_build.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/os/outcome_pipe.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The flags, the mounts, and the variables among the settings that decide what is built.
Build build_of(const Context& context, const RunRequest& request) {
  Build build{{context.settings().flags(), request.mounts}, shell_join(request.command)};
  for (const Setting setting :
       {Setting::toolkit, Setting::host_compiler, Setting::arch_mode, Setting::legacy, Setting::compat}) {
    const SettingValue& value = context.settings()[setting];
    if (value.layer == SettingValue::Layer::variable) {
      build.in_force.settings[setting_table()[static_cast<size_t>(setting)].name] = value.text;
    }
  }
  return build;
}

void warn(const Finding& finding, const Build& build) {
  const std::string command = next_command({finding}, build);
  report(Verbosity::warn, message_of(finding) + (command.empty() ? "" : "\nhelp: " + command));
}

void warn_of_unserved_gpus(const Journal& journal, const Situation& situation, const Build& build) {
  const Words gpus = journal.unserved_gpus();
  if (gpus.empty()) return;
  Clues no_clues;
  warn({"no-kernel-image", Finding::Severity::warning,
        fmt::format("the build has no code that GPU {} can run. Build again from clean.", join(gpus, ", ")),
        remedies::code_for_gpu(situation, no_clues).front()},
       build);
}

void report_failure(const Build& build, const Words& command) {
  report(Verbosity::warn,
         fmt::format("{} failed. {}{}\nhelp: to find and mend the cause, put `fix` in place of `run`",
                     in_quotes(base_name(command.front())), kRanAs, build.in_force.command(build.command)));
}

std::string_view help_for_missing_program(std::string_view word) {
  if (contains(word, " ")) return "\nhelp: leave out the quotes around the command, or put `sh -c` before them";
  if (contains(word, "=")) return "\nhelp: to set a variable, put `env` before it";
  return "";
}

Outcome run_command_in(const Context& context, const Toolkit& toolkit, Words command) {
  set_variables(build_environment(context, toolkit));
  set_variables(feature_environment(context));
  const auto program = find_program(command.front());
  if (!program) {
    report_error(fmt::format("cannot run {}: no such program{}", in_quotes(command.front()),
                             help_for_missing_program(command.front())));
    const bool is_no_program = contains(command.front(), "/") && path_exists(command.front());
    return {Outcome::End::exited, is_no_program ? 126 : 127};
  }
  command.front() = *program;
  Outcome outcome = run_in_foreground({command});
  if (outcome.end == Outcome::End::not_started && errno == ENOEXEC) {
    // A shell takes a file with no #! line for a script of its own.
    command.insert(command.begin(), "/bin/sh");
    outcome = run_in_foreground({command});
  }
  if (outcome.end == Outcome::End::not_started) {
    report_error(fmt::format("cannot run {}: {}", in_quotes(command.front()), last_system_error()));
  }
  return outcome;
}

Outcome run_once(const Context& context, const ToolkitChoice& choice, const RunRequest& request) {
  report(Verbosity::info,
         fmt::format("building with {} in {} ({})", name_of(choice.toolkit), choice.toolkit.root, choice.reason));
  if (request.mounts.empty()) return run_command_in(context, choice.toolkit, request.command);
  return run_with_mounts(context, choice.toolkit, request.mounts, request.command);
}

}  // namespace

int run_build(const Context& context, const RunRequest& request) {
  const ToolkitChoice choice = context.toolkit_for_build();
  // Under `fix` or another `run`, that one keeps the journal and does the talking.
  if (!env(kJournalVariable).empty() && is_writable(env(kJournalVariable))) {
    return exit_like(run_once(context, choice, request));
  }

  const Project project(request.command);
  const Situation situation = situation_of(context, project);
  const Build build = build_of(context, request);
  if (project.uses_pytorch()) {
    for (const Finding& finding : check_pytorch(situation)) warn(finding, build);
  }

  Outcome outcome;
  Journal journal;
  {
    const TemporaryDirectory scratch;
    const Path file = scratch.path() / "calls.jsonl";
    // Without a journal, each call prints its own warnings.
    if (replace_file(file, "", 0600)) set_variables({{kJournalVariable, file}});
    outcome = run_once(context, choice, request);
    journal.read(file);
  }
  report_repairs(journal, context);
  warn_of_unserved_gpus(journal, situation, build);
  if (outcome.end == Outcome::End::exited && outcome.code != 0 && !outcome.was_asked_to_end) {
    report_failure(build, request.command);
  }
  return exit_like(outcome);
}

void run_inside_mounts(const Context& context, const Words& command, int outcome_pipe) {
  end_with_parent();
  const OutcomeSender sender(outcome_pipe);
  sender.send(run_command_in(context, context.toolkit_for_build().toolkit, command));
}

}  // namespace shim
