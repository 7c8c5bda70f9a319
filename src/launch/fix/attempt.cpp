#include "nvcc_shim/launch/fix/attempt.hpp"

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/launch/fix/memory.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

Attempt attempt_build(const Recipe& recipe, const Words& command, const Installation& installation, bool frees_stdout,
                      Journal& journal) {
  const TemporaryDirectory scratch;
  const Path journal_file = scratch.path() / "calls.jsonl";
  replace_file(journal_file, "", 0600);
  LogScan scan;
  KeptLog kept;

  Foreground run{{installation.prefix / "bin/nvcc-shim"}, {{kJournalVariable, journal_file}}};
  append(run.argv, recipe.run_arguments());
  append(run.argv, command);
  run.frees_stdout = frees_stdout;
  run.observe = [&](std::string_view piece) {
    kept.write(piece);
    scan.feed(piece);
  };
  Attempt attempt{run_in_foreground(run), scan.finish(), kept.path()};
  if (attempt.outcome.end == Outcome::End::not_started) {
    throw Error(
        fmt::format("cannot run {}: {}\nhelp: reinstall the shim", in_quotes(run.argv.front()), last_system_error()));
  }

  journal.read(journal_file);
  for (const Path& root : journal.toolkit_paths.searched) append_once(attempt.log.paths.searched, root);
  return attempt;
}

}  // namespace shim
