#include <filesystem>

#include "nvcc_shim/build/environment.hpp"
#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/mounts.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

std::string times(size_t calls) { return fmt::format("{}{}", calls, calls == 1 ? " call" : " calls"); }

void report_summary(const BuildSummary& summary, const Context& context) {
  for (const auto& repair : summary.repairs) {
    report(repair.warns ? Verbosity::warn : Verbosity::info,
           fmt::format("{} [{}, {}]", repair.reason, repair.rule, times(repair.calls)));
  }
  if (summary.unserved_gpus.empty()) return;
  const bool may_cover = context.settings().arch_mode() == ArchMode::repair;
  report(Verbosity::warn, fmt::format("{} built no code that GPU {} can run. {}", times(summary.unserving_calls),
                                      join(summary.unserved_gpus, ", "),
                                      may_cover ? "Build again from clean with `nvcc-shim run --arch-mode cover`."
                                                : "See `nvcc-shim doctor`."));
}

void report_failure(const BuildSummary& summary, const Words& command) {
  const auto never_called = summary.calls > 0 ? ""
                                              : " It never called the shim; if the project hard-codes a toolkit's "
                                                "path, add --mount with that path, such as --mount /usr/local/cuda.";
  report(Verbosity::warn,
         fmt::format("{} failed.{} To find the cause, run it again with `2>&1 | nvcc-shim diagnose` at the end.",
                     in_quotes(base_name(command.front())), never_called));
}

Outcome run_build(const Context& context, Words command) {
  const TemporaryDirectory scratch;
  const auto journal = scratch.path() / "calls.jsonl";
  // Without a journal, each call prints its own warnings.
  if (replace_file(journal, "", 0600)) set_variables({{kJournalVariable, journal}});
  Outcome outcome = run_in_foreground(command);
  if (outcome.end == Outcome::End::not_started) {
    report_error(fmt::format("cannot run {}: {}.", in_quotes(command.front()), last_system_error()));
  }
  const BuildSummary summary = summarise_journal(journal);
  report_summary(summary, context);
  if (outcome.end == Outcome::End::exited && outcome.code != 0) report_failure(summary, command);
  return outcome;
}

/// A second path to the toolkit, for when a mount would hide the toolkit itself. Outside the mount it is a symlink.
std::string alias_for(const std::string& hidden) {
  std::string alias = fmt::format("{}/aliases/{}", data_directory(), stable_hash(hidden).substr(0, 10));
  std::error_code already_there;
  make_directories(directory_of(alias), 0755);
  std::filesystem::create_directory_symlink(hidden, alias, already_there);
  return mount_point(alias);
}

std::vector<Mount> plan_mounts(const Context& context, Toolkit& toolkit, const Words& directories) {
  std::vector<Mount> mounts;
  Words points;
  for (const auto& directory : directories) append_once(points, mount_point(directory));
  for (const auto& point : points) {
    for (const Path& needed :
         {real_path("."), context.installation().prefix, Path(data_directory()), Path("/usr/bin")}) {
      if (point != "/" && !is_within(needed, point)) continue;
      throw Error(fmt::format(
          "--mount {} would hide {}. Give the path that the project takes for its toolkit, such as /usr/local/cuda.",
          shell_quote(point), needed));
    }
    if (!is_within(toolkit.nvcc, point)) continue;
    mounts.push_back({alias_for(point), point, true});
    toolkit.nvcc = mounts.back().path + toolkit.nvcc.native().substr(point.size());
  }
  const auto view = view_path(toolkit.nvcc, context.installation(), context.wants_legacy_view(toolkit));
  for (const auto& point : points) mounts.push_back({point, view});
  return mounts;
}

void warn_of_frozen_directories(const std::vector<Mount>& mounts) {
  const auto temporary = real_path(env("TMPDIR").empty() ? "/tmp" : std::string(env("TMPDIR")));
  for (const auto& directory : frozen_directories(mounts)) {
    if (directory != real_path(".") && directory != temporary) continue;
    report(Verbosity::warn, fmt::format("under this --mount, the build cannot make new files in {}. If it must, make "
                                        "that path a symlink to the CUDA_HOME of `nvcc-shim env`.",
                                        in_quotes(directory)));
  }
}

/// bubblewrap reports death by a signal as a shell does, and a shell loop stops at Ctrl-C only for a real one.
Outcome with_signal_restored(Outcome outcome) {
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) {
    if (outcome.end == Outcome::End::exited && outcome.code == 128 + signal) return {Outcome::End::signalled, signal};
  }
  return outcome;
}

/// Has bubblewrap run `run` again inside the mounts.
int run_with_mounts(const Context& context, Toolkit toolkit, const Request& request) {
  set_variables(pinned_settings(context, toolkit));
  const auto mounts = plan_mounts(context, toolkit, request.values("mount"));
  Words command = bubblewrap_command(mounts);
  warn_of_frozen_directories(mounts);
  append(command,
         Words{context.installation().prefix / "bin/nvcc-shim", "run", "--mounted", "--toolkit", toolkit.nvcc, "--"});
  append(command, request.operands);
  // bubblewrap would die of Ctrl-C at once, and the prompt would return while the build still cleans up.
  const BlockedSignals for_the_command;
  return exit_like(with_signal_restored(run_in_foreground(command, true)));
}

}  // namespace

int run_command(const Context& context, const Request& request) {
  if (request.has("mounted")) end_with_parent();
  const ToolkitChoice choice = context.toolkit_for_build();
  if (request.has("mount")) return run_with_mounts(context, choice.toolkit, request);
  report(Verbosity::info,
         fmt::format("building with {} in {} ({})", name_of(choice.toolkit), choice.toolkit.root, choice.reason));
  set_variables(build_environment(context, choice.toolkit));
  Words command = request.operands;
  const auto program = find_program(command.front());
  if (!program) {
    report_error(fmt::format(
        "cannot run {}: no such program. To set variables, write `nvcc-shim run -- env NAME=VALUE COMMAND`.",
        in_quotes(command.front())));
    return contains(command.front(), "/") && path_exists(command.front()) ? 126 : 127;
  }
  command.front() = *program;
  return exit_like(run_build(context, command));
}

}  // namespace shim
