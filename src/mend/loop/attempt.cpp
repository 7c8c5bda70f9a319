#include "nvcc_shim/mend/loop/attempt.hpp"

#include <ctime>
#include <set>

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/mend/loop/kept_log.hpp"
#include "nvcc_shim/mend/memory.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

int64_t now_ns() {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

/// The calls show which toolkits the build reaches by their paths, even if it prints no command.
void add_toolkit_paths(Attempt& attempt) {
  // sccache runs nvcc's steps itself, with nvcc's variables, although it asked the shim for them.
  const bool has_cache = std::ranges::any_of(
      attempt.calls, [](const CallRecord& record) { return record.call.role == BuildCall::Role::dry_run; });
  for (const CallRecord& record : attempt.calls) {
    if (!record.real_toolkit.empty()) {
      if (!has_cache) find_toolkit_paths((record.real_toolkit / "bin/nvcc").native(), attempt.log.paths);
    } else if (record.call.role == BuildCall::Role::builds) {
      for (const Path& directory : record.call.include_dirs) {
        find_toolkit_paths("-I" + directory.native(), attempt.log.paths);
      }
    }
  }
}

}  // namespace

std::vector<const CallRecord*> Attempt::failed_calls() const {
  std::vector<const CallRecord*> failed;
  std::set<Path> made_later;
  for (auto record = calls.rbegin(); record != calls.rend(); ++record) {
    const BuildCall& call = record->call;
    const auto is_made_later = [&](const Path& file) { return made_later.contains(file); };
    if (record->succeeded && !call.outputs.empty()) {
      made_later.insert(call.outputs.begin(), call.outputs.end());
      made_later.insert(call.sources.begin(), call.sources.end());
    }
    if (record->succeeded || call.role != BuildCall::Role::builds) continue;
    if (std::ranges::none_of(call.outputs, is_made_later) &&
        (call.links || std::ranges::none_of(call.sources, is_made_later))) {
      failed.insert(failed.begin(), &*record);
    }
  }
  return failed;
}

bool Attempt::went_round_the_shim() const {
  return std::ranges::any_of(calls,
                             [](const CallRecord& record) { return record.call.role >= BuildCall::Role::bypass; });
}

Attempt run_attempt(const AttemptRequest& request, const Installation& installation, Ledger& ledger, Journal& journal) {
  const TemporaryDirectory scratch;
  const Path journal_file = scratch.path() / "calls.jsonl";
  const Path supervision_file = scratch.path() / "supervision";
  if (!replace_file(journal_file, "", 0600) || !request.supervision.write(supervision_file)) {
    throw Error(fmt::format("cannot write in {}: {}\nhelp: free some space there, or set TMPDIR to another directory",
                            in_quotes(scratch.path().parent_path()), last_system_error()));
  }
  Foreground run{{installation.prefix / "bin/nvcc-shim"}, request.variables};
  append(run.variables, Variables{{kJournalVariable, journal_file}, {kSupervisionVariable, supervision_file}});
  append(run.argv, request.recipe.run_arguments());
  const Path site_packages = request.pytorch ? request.pytorch->site_packages : "/dev/null";
  run.argv.insert(run.argv.begin() + 2, {"--project-view", request.supervision.view, "--pytorch-in", site_packages});
  append(run.argv, request.supervision.command);
  run.frees_stdout = request.frees_stdout;

  const Memory memory(request.supervision.project);
  std::error_code ignored;
  for (const auto& file : glob(escape_pattern(memory.file("errors-of-").native()) + "*")) {
    std::filesystem::remove(file, ignored);
  }
  LogScan scan;
  KeptLog kept(memory.file("log"));
  run.observe = [&](std::string_view piece) {
    kept.write(piece);
    scan.feed(piece);
  };
  Attempt attempt{.started_ns = now_ns()};
  attempt.outcome = run_in_foreground(run);
  if (attempt.outcome.end == Outcome::End::not_started) {
    throw Error(
        fmt::format("cannot run {}: {}\nhelp: reinstall the shim", in_quotes(run.argv.front()), last_system_error()));
  }
  attempt.log = scan.finish();
  attempt.kept_log = kept.path();
  auto calls = ledger.read_new_calls();
  attempt.knows_all_calls = calls.has_value();
  if (calls) attempt.calls = std::move(*calls);
  add_toolkit_paths(attempt);
  journal.read(journal_file);
  return attempt;
}

}  // namespace shim
