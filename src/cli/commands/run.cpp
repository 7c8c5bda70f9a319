#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/launch/journal.hpp"
#include "nvcc_shim/launch/run_build.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/mend/machine_checks.hpp"
#include "nvcc_shim/mend/memory.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The flags, and the variables among the settings that decide what is built.
Recipe recipe_of(const Settings& settings) {
  Recipe recipe{settings.flags()};
  for (const Setting setting : {Setting::toolkit, Setting::host_compiler, Setting::gpus, Setting::arch_mode,
                                Setting::legacy, Setting::compat}) {
    if (settings[setting].layer == SettingValue::Layer::variable) {
      recipe.settings[setting_table()[static_cast<size_t>(setting)].name] = settings.text(setting);
    }
  }
  return recipe;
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
        code_for_gpu(situation, no_clues).front()},
       build);
}

void report_failure(const Build& build, const Words& command) {
  report(Verbosity::warn,
         fmt::format("{} failed. {}{}\nhelp: to find and mend the cause, put `fix` in place of `run`",
                     in_quotes(base_name(command.front())), kRanAs, build.in_force.command(build.command)));
}

int run_and_sum_up(const Context& context, const Words& command, const Recipe& recipe) {
  const Project project(command);
  const Situation situation = situation_of(context, project);
  const Build build{recipe, shell_join(command)};
  if (situation.toolkit && project.uses_pytorch()) {
    for (const Finding& finding : check_pytorch(situation)) warn(finding, build);
  }

  Outcome outcome;
  Journal journal;
  {
    const TemporaryDirectory scratch;
    const Path file = scratch.path() / "calls.jsonl";
    // Without a journal, each call prints its own warnings.
    if (replace_file(file, "", 0600)) set_variables({{kJournalVariable, file}});
    outcome = run_build(context, command, recipe.mounts);
    journal.read(file);
  }
  report_repairs(journal, context);
  warn_of_unserved_gpus(journal, situation, build);
  if (outcome.end == Outcome::End::exited && outcome.code != 0 && !outcome.was_asked_to_end) {
    report_failure(build, command);
  }
  return exit_like(outcome);
}

int run_with_memory(const Context& given_context, const Request& request) {
  Recipe given = recipe_of(given_context.settings());
  given.mounts = request.values("mount");
  const Recipe remembered =
      request.has("fresh") ? Recipe() : Memory::of_working_directory().usable_recipe(given_context.finder());
  Recipe recipe = remembered.under(given);
  if (recipe != given) report_progress("starting from what `fix` found in this directory; --fresh would not");
  if (given_context.settings()[Setting::gpus].layer == SettingValue::Layer::variable) recipe.settings.erase("gpus");

  for (const auto& [name, value] : recipe.variables) set_variables({{name, value}});
  Flags flags(recipe.settings.begin(), recipe.settings.end());
  // An error about a variable should name the variable.
  std::erase_if(flags, [&](const auto& flag) {
    return !given_context.settings().flags().contains(flag.first) &&
           given_context.settings().text_of(flag.first) == flag.second;
  });
  Context context(given_context.installation(), flags);
  context.set_build_command(request.operands);
  return run_and_sum_up(context, request.operands, recipe);
}

}  // namespace

int run_command(const Context& context, const Request& request) {
  if (request.has("mounted")) {
    run_inside_mounts(context, request.operands, parse_number(request.values("mounted").front()).value_or(-1));
    return 0;
  }
  // A `run` that the project itself starts has settings of its own, which `fix` must not override.
  if (context.project_view().empty()) set_variables({{kSupervisionVariable, {}}});
  // Under `fix` or another `run`, that one keeps the journal and does the talking.
  const bool is_nested = !env(kJournalVariable).empty() && is_writable(env(kJournalVariable));
  if (is_nested || !context.project_view().empty()) {
    return exit_like(run_build(context, request.operands, request.values("mount")));
  }
  return run_with_memory(context, request);
}

}  // namespace shim
