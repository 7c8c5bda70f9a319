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

  bool succeeded() const { return end == End::exited && code == 0; }
  /// It ran to its own end, so asking again would give the same answer.
  bool is_conclusive() const { return end == End::exited; }
};

/// Runs a command with no standard input and collects its output. At the deadline it is killed with its children.
/// So it is when a signal asks the shim to end, and Interrupted is thrown.
Outcome capture(const Command& command);

/// Runs a command on this process's terminal and streams, passing signals on to it.
/// A monitor, such as bubblewrap, would die of them: they go to its child, and those that the caller blocks stay
/// blocked in it.
Outcome run_in_foreground(const Words& argv, bool is_monitor = false);

/// The status to exit with after `outcome`. Does not return if the command died of a signal.
int exit_like(const Outcome& outcome);

}  // namespace shim
