#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/fix_report.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/launch/find_build.hpp"
#include "nvcc_shim/mend/call/supervision.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Words chosen_command() {
  const FoundBuild found = find_build(real_path("."));
  const std::string shown = found.command.front() == "sh" ? found.command.back() : shell_join(found.command);
  report_progress(fmt::format("found {}, so the command is:\n  {}{}", found.evidence, shown,
                              found.afterwards.empty() ? "" : "\nhelp: " + found.afterwards));
  return found.command;
}

}  // namespace

int fix_command(const Context& context, const Request& request) {
  Words command = request.operands.empty() ? chosen_command() : request.operands;
  // The project's own script calls `fix`, and the one that started that script is mending already.
  if (Supervision::of_this_call()) {
    command.front() = find_program(command.front()).value_or(command.front());
    return fail_to_run(command.front(), exec(command));
  }
  const FixRequest wanted{.command = command,
                          .given = {context.settings().flags(), request.values("mount")},
                          .clean = join(request.values("clean"), "; "),
                          .may_download = request.has("yes"),
                          .forgets = request.has("fresh"),
                          .frees_stdout = request.has("json")};
  const FixResult result = fix_build(context.installation(), wanted);
  const FixReport report(result, wanted, context);
  report.tell();
  if (request.has("json")) print(to_text(report.json()) + "\n");
  return result.last.outcome.end == Outcome::End::signalled ? exit_like(result.last.outcome) : report.status();
}

}  // namespace shim
