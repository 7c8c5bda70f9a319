#pragma once

#include "nvcc_shim/launch/journal.hpp"
#include "nvcc_shim/mend/call/supervision.hpp"
#include "nvcc_shim/mend/ledger.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"

namespace shim {

/// One run of the build's command.
struct Attempt {
  Outcome outcome{};
  LogEvidence log{};
  /// Its supervised calls.
  std::vector<CallRecord> calls{};
  /// False if some may be missing, as after a full disk.
  bool knows_all_calls = true;
  /// When it began, by the clock that dates files.
  int64_t started_ns = 0;
  /// Where its output is kept; empty if nowhere.
  Path kept_log{};

  /// The compiles and links that failed, and that no later call made up for.
  std::vector<const CallRecord*> failed_calls() const;
  /// Whether something compiled CUDA source where no mender could look: a real nvcc, or a compiler cache.
  bool went_round_the_shim() const;
  bool was_stopped() const { return outcome.end != Outcome::End::exited || outcome.was_asked_to_end; }
};

struct AttemptRequest {
  Recipe recipe;
  Supervision supervision;
  /// The PyTorch that the build would use, so that Python need not be asked again.
  std::optional<PyTorch> pytorch{};
  Variables variables{};
  /// Sends all of the command's output to standard error.
  bool frees_stdout = false;
};

/// Runs the command under the `nvcc-shim run` line that the recipe stands for, and adds its repairs to `journal`. The
/// output reaches the user as it comes. Throws Error.
Attempt run_attempt(const AttemptRequest& request, const Installation& installation, Ledger& ledger, Journal& journal);

}  // namespace shim
