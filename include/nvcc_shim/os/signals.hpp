#pragma once

#include <csignal>
#include <initializer_list>

namespace shim {

/// Sets a signal's action for a scope. nvcc inherits the action that the shim was started with.
class ScopedSignal {
 public:
  ScopedSignal(int signal, void (*handler)(int));
  ~ScopedSignal() { restore(); }
  ScopedSignal(const ScopedSignal&) = delete;
  ScopedSignal& operator=(const ScopedSignal&) = delete;

  void restore() const;

 private:
  int signal_;
  struct sigaction previous_ {};
};

/// Holds signals back for a scope, so that it can clean up first.
class BlockedSignals {
 public:
  /// The signals that ask a program to end.
  BlockedSignals() : BlockedSignals{SIGINT, SIGQUIT, SIGTERM, SIGHUP} {}
  explicit BlockedSignals(std::initializer_list<int> signals);
  ~BlockedSignals() { restore(); }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;

  const sigset_t& set() const { return set_; }
  void restore() const;

 private:
  sigset_t set_{};
  sigset_t previous_{};
};

/// Thrown when a signal asks the shim to end, so that children and temporary files go first. It is not a
/// std::exception, since nothing may take it for a failure to recover from.
struct Interrupted {
  int signal;
};

/// Throws Interrupted if SIGINT, SIGQUIT, SIGTERM or SIGHUP is held back and would have ended the process.
void throw_if_interrupted();

void unblock_signals(std::initializer_list<int> signals);

/// Ends this process in the way that the signal would have.
[[noreturn]] void die_by(int signal);

}  // namespace shim
