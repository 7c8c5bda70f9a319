#include "nvcc_shim/driver/nvcc_main.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/compat/project_paths.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/driver/cmake_probes.hpp"
#include "nvcc_shim/driver/job_slots.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/layout.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/views/header_guards.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

using Arguments = std::span<const char* const>;

/// Writes a call to the log and to the journal of `run`. Returns whether the journal took it.
template <class MakeLine>
bool record(const Context& context, MakeLine make_line) {
  const std::string& log = context.settings().text(Setting::log);
  const std::string journal(env(kJournalVariable));
  if (log.empty() && journal.empty()) return false;
  const std::string line = make_line();
  if (!log.empty() && !append_line(log, line, true)) {
    report(Verbosity::warn, fmt::format("cannot write the log {}: {}", in_quotes(log), last_system_error()));
  }
  return !journal.empty() && append_line(journal, line, false);
}

void report_changes(const Plan& plan, bool only_hints) {
  for (const Change& change : plan.changes) {
    const bool warns = change.effect == Effect::alteration || change.effect == Effect::override;
    const Verbosity level = warns ? Verbosity::warn : Verbosity::info;
    if (change.effect == Effect::hint) {
      report_error(change.reason);
    } else if (!only_hints && is_shown(level)) {
      report(level, with_tag(change.reason, change.rule));
    }
  }
}

int carry_out(const Plan& plan) {
  if (needs_masked_architectures(plan)) return run_with_masked_architectures(plan);
  set_variables(plan.variables);
  int error = exec(plan.programs, plan.arguments);
  if (error == E2BIG && plan.line != nullptr) {
    set_variables({{"NVCC_PREPEND_FLAGS", {}}, {"NVCC_APPEND_FLAGS", {}}});
    error = exec(with_options_files(plan));
  }
  return fail_to_run(plan.programs.front(), error);
}

}  // namespace

void announce(const Context& context, const Plan& plan) {
  const bool summed_up_later = record(context, [&] { return log_line(plan, context); });
  const bool silent = is_cmake_probe(plan);
  report_changes(plan, silent || summed_up_later);
  if (silent) return;
  if (!summed_up_later) {
    for (const auto& warning : misspelt_variables()) report(Verbosity::warn, warning);
  }
  if (!is_shown(Verbosity::debug)) return;
  report(Verbosity::debug, fmt::format("{}, chosen by {}", name_of(plan.choice.toolkit), plan.choice.reason));
  report(Verbosity::debug, shell_join(plan.command()));
}

/// Words from a repaired options file can be too many for a command line. They go back into one, held in memory.
Words with_options_files(const Plan& plan) {
  constexpr size_t kWorthAFile = 64 << 10;
  Words command = plan.programs;
  Words run;
  std::string text;
  const auto end_run = [&] {
    const auto file = text.size() >= kWorthAFile ? in_memory_file(text) : std::nullopt;
    append(command, file ? Words{"--options-file", *file} : run);
    run.clear();
    text.clear();
  };
  for (size_t i = 0; i < plan.line->size(); ++i) {
    const Argument& argument = (*plan.line)[i];
    if (argument.id == Id::options_file) continue;
    const Words words = argument.words();
    const bool fits = std::ranges::all_of(words, [](const auto& word) { return options_file_word(word).has_value(); });
    if (!fits) end_run();
    append(fits ? run : command, words);
    for (const auto& word : fits ? words : Words()) text += options_file_word(word).value_or("") + "\n";
  }
  end_run();
  return command;
}

int call_nvcc(const Context& context, Arguments arguments, bool is_outermost) {
  const ToolkitChoice choice = context.toolkit_for_call();
  if (refresh_own_view(choice.toolkit, context.installation())) {
    exec({context.installation().view / "bin/nvcc"}, arguments);
  }
  const Plan plan = make_plan(context, choice, arguments);
  announce(context, plan);
  if (plan.line) set_variables(header_guard_variables(choice.toolkit));
  lead_cmake_to_view(context, plan);
  if (plan.line && plan.line->has(Id::output) && !context.settings().text(Setting::compat).empty()) {
    make_output_folders(context.policy().features, {plan.line->last(Id::output)->value});
  }
  // A nested call would wait for the slot that its own caller holds.
  const auto jobs = parse_number(context.settings().text(Setting::jobs));
  if (jobs && is_outermost && plan.line && compiles_cuda(*plan.line)) take_job_slot(*jobs);
  return carry_out(plan);
}

int fail_to_run(const std::string& program, int error) {
  report_error(fmt::format("cannot run {}: {}\nhelp: nvcc-shim doctor", in_quotes(program), std::strerror(error)));
  return error == ENOENT ? 127 : 126;
}

int nvcc_main(Arguments argv) {
  const Arguments arguments = argv.subspan(argv.empty() ? 0 : 1);
  if (!env(kProbeVariable).empty()) throw Error(std::string(kProbeAnswer));
  const bool is_outermost = enter_nested_call() == 0;
  if (const std::string nvcc(env(kBehindWrapperVariable)); !nvcc.empty()) {
    return fail_to_run(nvcc, exec({nvcc}, arguments));
  }
  const Context context(installation_of(executable_path()));
  try {
    return call_nvcc(context, arguments, is_outermost);
  } catch (const Error& error) {
    record(context, [&] { return log_line(arguments, error.what()); });
    throw;
  }
}

}  // namespace shim
