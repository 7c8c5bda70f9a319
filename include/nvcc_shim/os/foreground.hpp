#pragma once

#include <functional>

#include "nvcc_shim/os/process.hpp"

namespace shim {

/// A command that runs on this process's terminal and streams.
struct Foreground {
  /// The program's path, then its arguments.
  Words argv;
  Variables variables{};
  /// A monitor, such as bubblewrap, would die of a signal that is meant for the build. So signals go to its child, and
  /// those that the caller blocks stay blocked in it.
  bool is_monitor = false;
  /// If set, it sees the command's output as it is passed on. A stream that is a terminal still looks like one.
  std::function<void(std::string_view)> observe{};
  /// Sends the command's standard output to standard error, to keep the former for a report.
  bool frees_stdout = false;
  /// If set, it gets the output instead, with the number of the stream that each piece is for.
  std::function<void(int, std::string_view)> hold{};
};

/// Runs the command and passes signals on to it.
Outcome run_in_foreground(const Foreground& command);

}  // namespace shim
