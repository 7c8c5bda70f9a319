#include "nvcc_shim/mend/call/supervised_call.hpp"

#include <unistd.h>

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/driver/job_slots.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/mend/call/host_tool.hpp"
#include "nvcc_shim/mend/call/mend_call.hpp"
#include "nvcc_shim/mend/call/nvcc_tool.hpp"
#include "nvcc_shim/mend/ledger.hpp"
#include "nvcc_shim/mend/memory.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/mend/situation.hpp"
#include "nvcc_shim/os/content_hash.hpp"
#include "nvcc_shim/os/exec.hpp"

namespace shim {
namespace {

Recipe current_recipe(const Supervision& supervision) {
  return recipe_in_force(Memory(supervision.project).recipe(), {supervision.given});
}

CallRecord record_of(const BuildCall& call, const MendedCall& result, const Context& context) {
  const bool has_succeeded = result.last.outcome.succeeded();
  CallRecord record{call, has_succeeded, has_succeeded ? result.mended : Findings(), result.remaining,
                    result.last.log.first_error};
  record.origin = {"", tools_of(context.toolkit_for_call().toolkit, context.settings(), result.recipe),
                   context.policy().features.for_files(call.sources).entries, true, true};
  if (!has_succeeded && call.role != BuildCall::Role::builds) {
    for (const Clue& clue : result.last.log.clues) record.telling_lines += clue.line + "\n";
  }
  if (!has_succeeded || call.role == BuildCall::Role::probe || call.role == BuildCall::Role::dry_run) return record;
  for (const Path& output : call.written_outputs()) {
    const std::string hash = hash_of_file(output);
    if (!hash.empty()) record.hashes[output] = hash;
  }
  return record;
}

/// pip would install a module that does not import, and take the package for done in the next attempt. So if the loop
/// can mend such a module, its link fails.
void hold_back_from_pip(MendedCall& result, const BuildCall& call) {
  const auto stops_import = [](const Finding& finding) {
    return finding.mender != nullptr && finding.mender->stops_import && finding.can_be_mended();
  };
  const auto fault = std::ranges::find_if(result.remaining, stops_import);
  if (env("PIP_BUILD_TRACKER").empty() || !result.last.outcome.succeeded() || fault == result.remaining.end()) return;
  std::error_code ignored;
  for (const Path& output : call.written_outputs()) std::filesystem::remove(output, ignored);
  result.last.output.add(STDERR_FILENO, fmt::format("nvcc-shim: error: {}\n", fault->text));
  result.last.outcome.code = 1;
}

int conclude(const MendedCall& result, const CallRecord& record, const Supervision& supervision) {
  const Memory memory(supervision.project);
  if (!record.mended.empty()) memory.add(record.mended);
  Ledger::append(memory.file(Ledger::kFileName), record);
  HeldOutput output = result.last.output;
  if (!record.succeeded && record.call.role == BuildCall::Role::builds && !record.call.outputs.empty()) {
    output.shorten_errors(memory.file(fmt::format("errors-of-{}", record.call.outputs.front().filename())));
  }
  output.show();
  const Outcome& outcome = result.last.outcome;
  return outcome.end == Outcome::End::not_started ? fail_to_run(record.call.program, outcome.code) : exit_like(outcome);
}

}  // namespace

int supervise_nvcc(const Supervision& supervision, std::span<const char* const> arguments) {
  enter_nested_call();
  const Recipe recipe = current_recipe(supervision);
  const Context& context = supervision.context_for(recipe);
  NvccTool tool(context, arguments);
  if (!tool.makes_something()) return call_nvcc(context, arguments, true);
  const auto jobs = parse_number(context.settings().text(Setting::jobs));
  if (jobs && compiles_cuda(*tool.plan().line)) take_job_slot(*jobs);

  const MendedCall result = mend_call(tool, recipe, supervision);
  const Context& final_context = supervision.context_for(result.recipe);
  announce(final_context, tool.plan_under(final_context));
  return conclude(result, record_of(tool.call(), result, final_context), supervision);
}

int supervise_host_compiler(const Supervision& supervision, const Words& command) {
  // nvcc sets this to its own directory for the steps that it runs.
  const Path real_nvcc_directory = env("_HERE_");
  HostTool tool(command, !real_nvcc_directory.empty());
  if (!tool.makes_something()) return fail_to_run(command.front(), exec(command));

  MendedCall result = mend_call(tool, current_recipe(supervision), supervision);
  hold_back_from_pip(result, tool.call());
  CallRecord record = record_of(tool.call(), result, supervision.context_for(result.recipe));
  if (tool.is_assembler()) record.origin.was_examined = false;
  if (!real_nvcc_directory.empty()) {
    record.origin = {.hash = "", .is_ours = true};
    record.real_toolkit = absolute_path(real_nvcc_directory).lexically_normal().parent_path();
  }
  return conclude(result, record, supervision);
}

}  // namespace shim
