#include "nvcc_shim/launch/run_build.hpp"

#include "nvcc_shim/compat/project_paths.hpp"
#include "nvcc_shim/launch/environment.hpp"
#include "nvcc_shim/launch/feature_environment.hpp"
#include "nvcc_shim/launch/mounted_build.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/os/outcome_pipe.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string_view help_for_missing_program(std::string_view word) {
  if (contains(word, " ")) return "\nhelp: leave out the quotes around the command, or put `sh -c` before them";
  if (contains(word, "=")) return "\nhelp: to set a variable, put `env` before it";
  return "";
}

Outcome run_command_in(const Context& context, const Toolkit& toolkit, Words command) {
  set_variables(build_environment(context, toolkit));
  set_variables(feature_environment(context));
  make_source_links(context.policy().features);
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

}  // namespace

Outcome run_build(const Context& context, const Words& command, const Words& mounts) {
  const ToolkitChoice choice = context.toolkit_for_build();
  report(Verbosity::info,
         fmt::format("building with {} in {} ({})", name_of(choice.toolkit), choice.toolkit.root, choice.reason));
  if (mounts.empty()) return run_command_in(context, choice.toolkit, command);
  return run_with_mounts(context, choice.toolkit, mounts, command);
}

void run_inside_mounts(const Context& context, const Words& command, int outcome_pipe) {
  end_with_parent();
  const OutcomeSender sender(outcome_pipe);
  sender.send(run_command_in(context, context.toolkit_for_build().toolkit, command));
}

}  // namespace shim
