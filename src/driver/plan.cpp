#include "nvcc_shim/driver/plan.hpp"

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/driver/local_facts.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/repair/old_gpu_code.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/lowering.hpp"

namespace shim {
namespace {

/// Passes the line on as it came. A `warning`, if not empty, says why.
Plan unchanged(const ToolkitChoice& choice, const Call& call, const std::string& warning = "") {
  Plan plan{choice, call};
  plan.arguments.assign(call.arguments.begin(), call.arguments.end());
  if (!warning.empty()) {
    propose(plan.changes, Effect::override, warning + "; passing the line on unchanged").rule = "none";
  }
  return plan;
}

/// With --version or --help, nvcc overlooks many faults, and which ones differs between releases.
bool is_working_query(const Plan& plan) {
  if (plan.changes.empty() || !plan.line->has(Id::query)) return false;
  Command trial{{plan.choice.toolkit.nvcc}};
  append(trial.argv, plan.call.arguments);
  return capture(trial).succeeded();
}

Plan repaired(const Context& context, const ToolkitChoice& choice, const Call& call, std::span<const Rule> rules) {
  const Toolkit& toolkit = choice.toolkit;
  Plan plan{choice, call, std::make_unique<Grammar>(toolkit.options, toolkit.brackets_group)};
  plan.line = std::make_unique<CommandLine>(call, *plan.grammar, read_options_file);
  plan.changes = repair(*plan.line, LocalFacts(context, toolkit).facts(), rules);
  if (is_working_query(plan)) return unchanged(choice, call);

  RenderedCall rendered = plan.line->render();
  plan.arguments = std::move(rendered.arguments);
  if (rendered.clears_prepend_flags && !call.prepend_flags.empty()) {
    plan.variables.push_back({"NVCC_PREPEND_FLAGS", {}});
  }
  if (rendered.clears_append_flags && !call.append_flags.empty()) plan.variables.push_back({"NVCC_APPEND_FLAGS", {}});
  // An empty NVCC_CCBIN is fatal from CUDA 12.6 on.
  const char* ccbin = std::getenv("NVCC_CCBIN");
  if (ccbin != nullptr && *ccbin == '\0') plan.variables.push_back({"NVCC_CCBIN", {}});
  return plan;
}

Plan plan_line(const Context& context, const ToolkitChoice& choice, const Call& call, std::span<const Rule> rules) {
  if (context.settings().is_on(Setting::disable)) return unchanged(choice, call);
  if (!choice.toolkit.answered) {
    return unchanged(choice, call,
                     fmt::format("{} did not answer --version and --help", in_quotes(choice.toolkit.nvcc)));
  }
  if (choice.toolkit.options.empty()) return unchanged(choice, call);
  try {
    return repaired(context, choice, call, rules);
  } catch (const UnreadableLine&) {
    return unchanged(choice, call);
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    return unchanged(choice, call, fmt::format("internal error ({})", error.what()));
  }
}

void enforce_strict(const Changes& changes, const Settings& settings) {
  if (!settings.is_on(Setting::strict)) return;
  const auto altering = std::ranges::find(changes, Effect::alteration, &Change::effect);
  if (altering == changes.end()) return;
  throw Error(fmt::format("strict (from {}) refuses this repair: {} [{}]\nhelp: mend the line, or turn strict off",
                          settings[Setting::strict].origin, before(altering->reason, "\n"), altering->rule));
}

/// Queries and CMake's probes must come from nvcc itself. So must preprocessing and dry runs: the server of an sccache
/// in front of the shim asks for those, and would wait for itself.
bool may_use_launcher(const Plan& plan) {
  const auto asks_dry_run = [](std::string_view word) { return is_one_of(word, {"--dryrun", "-dryrun"}); };
  const bool builds = !plan.line || (phase_of(*plan.line) >= Phase::ptx && input_count(*plan.line) > 0);
  return builds && std::ranges::none_of(plan.call.arguments, asks_dry_run);
}

Words launcher_command(const SettingValue& launcher) {
  Words command = is_program(launcher.text) ? Words{launcher.text} : shell_split(launcher.text).words;
  const auto program = command.empty() ? std::nullopt : find_program(command.front());
  if (!program) {
    throw Error(fmt::format("the launcher {} (from {}) is not installed\nhelp: install it, or unset launcher",
                            in_quotes(launcher.text), launcher.origin));
  }
  command.front() = *program;
  return command;
}

}  // namespace

Words Plan::command() const {
  Words words = programs;
  append(words, arguments);
  return words;
}

Plan make_plan(const Context& context, const ToolkitChoice& choice, std::span<const char* const> arguments,
               std::span<const Rule> rules) {
  Plan plan = plan_line(context, choice, {arguments, env("NVCC_PREPEND_FLAGS"), env("NVCC_APPEND_FLAGS")}, rules);
  enforce_strict(plan.changes, context.settings());

  const SettingValue& launcher = context.settings()[Setting::launcher];
  if (!launcher.text.empty() && may_use_launcher(plan)) plan.programs = launcher_command(launcher);
  const auto level = plan.line ? lowering_level(*plan.line) : std::nullopt;
  const auto lowering = level ? lowering_nvcc(choice.toolkit, *level) : std::nullopt;
  if (level && !lowering) {
    throw Error(
        "there is no place for the files that lock-step warps need\nhelp: set XDG_DATA_HOME to a writable directory");
  }
  if (choice.wrapper.empty() || lowering) {
    // nvcc finds its profile through argv[0], so it needs its real path there.
    plan.programs.push_back(lowering.value_or(choice.toolkit.nvcc));
  } else {
    plan.programs.push_back(choice.wrapper);
    plan.variables.push_back({kBehindWrapperVariable, choice.toolkit.nvcc});
  }
  return plan;
}

}  // namespace shim
