#include "nvcc_shim/os/signals.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace shim {
namespace {

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

}  // namespace

ScopedSignal::ScopedSignal(int signal, void (*handler)(int)) : signal_(signal) {
  struct sigaction action {};
  action.sa_handler = handler;
  ::sigaction(signal, &action, &previous_);
}

void ScopedSignal::restore() const { ::sigaction(signal_, &previous_, nullptr); }

BlockedSignals::BlockedSignals(std::initializer_list<int> signals) : set_(set_of(signals)) {
  ::sigprocmask(SIG_BLOCK, &set_, &previous_);
}

void BlockedSignals::restore() const { ::sigprocmask(SIG_SETMASK, &previous_, nullptr); }

void throw_if_interrupted() {
  sigset_t pending;
  ::sigpending(&pending);
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (sigismember(&pending, signal) == 1 && action.sa_handler != SIG_IGN) throw Interrupted{signal};
  }
}

void unblock_signals(std::initializer_list<int> signals) {
  const sigset_t set = set_of(signals);
  ::sigprocmask(SIG_UNBLOCK, &set, nullptr);
}

void die_by(int signal) {
  // A core file of the shim would only hide that of the program which crashed.
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const ScopedSignal by_default(signal, SIG_DFL);
  unblock_signals({signal});
  ::kill(::getpid(), signal);
  ::_exit(128 + signal);
}

}  // namespace shim
