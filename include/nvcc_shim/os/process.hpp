#pragma once

#include <chrono>

#include "nvcc_shim/os/environment.hpp"

namespace shim {

struct Command {
  /// The program's path, then its arguments.
  Words argv;
  Variables variables{};
  std::string directory{};
  std::chrono::milliseconds deadline = std::chrono::seconds(10);
  /// Otherwise only standard error is captured.
  bool captures_stdout = true;
};

struct Outcome {
  enum class End : char { not_started, exited, signalled, timed_out };

  End end = End::not_started;
  /// The exit status, or the signal.
  int code = 0;
  std::string output{};
  /// A signal such as Ctrl-C's came while it ran in the foreground, whatever the command made of it.
  bool was_asked_to_end = false;

  bool succeeded() const { return end == End::exited && code == 0; }
  /// It ran to its own end, so asking again would give the same answer.
  bool is_conclusive() const { return end == End::exited; }
};

/// Runs a command with no standard input and collects its output. Neither it nor its children outlive this call or the
/// shim. Throws Interrupted if a signal asks the shim to end.
Outcome capture(const Command& command);

/// The status to exit with after `outcome`. Does not return if the command died of a signal.
int exit_like(const Outcome& outcome);

}  // namespace shim
