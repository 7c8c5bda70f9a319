#include "nvcc_shim/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "nvcc_shim/os/child.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

using Clock = std::chrono::steady_clock;
using End = Outcome::End;

constexpr size_t kMaxOutput = size_t{16} << 20;
constexpr int kPollMilliseconds = 20;

/// A process group that does not outlive the shim, even if the shim is killed. Its leader does nothing but wait for
/// the shim to end, and then kills the whole group.
class GuardedGroup {
 public:
  GuardedGroup() {
    const BlockedSignals awaited{SIGUSR2};
    const pid_t parent = ::getpid();
    leader_ = ::fork();
    if (leader_ < 0) return;
    ::setpgid(leader_, leader_);
    if (leader_ > 0) return;
    ::prctl(PR_SET_PDEATHSIG, SIGUSR2);
    while (::getppid() == parent) ::sigwaitinfo(&awaited.set(), nullptr);
    ::kill(-::getpid(), SIGKILL);
    ::_exit(0);
  }

  ~GuardedGroup() {
    if (leader_ < 0) return;
    ::kill(-leader_, SIGKILL);
    ::waitpid(leader_, nullptr, 0);
  }

  GuardedGroup(const GuardedGroup&) = delete;
  GuardedGroup& operator=(const GuardedGroup&) = delete;

  /// Called in a child.
  void join() const { ::setpgid(0, std::max(leader_, 0)); }

 private:
  pid_t leader_;
};

enum class Flow : char { data, idle, closed };

Flow read_output(int pipe, int wait_milliseconds, std::string& output) {
  pollfd waiting{pipe, POLLIN, 0};
  if (::poll(&waiting, 1, wait_milliseconds) <= 0) return Flow::idle;
  std::array<char, 16384> buffer{};
  const ssize_t count = ::read(pipe, buffer.data(), buffer.size());
  if (count <= 0) return Flow::closed;
  if (output.size() < kMaxOutput) output.append(buffer.data(), static_cast<size_t>(count));
  return Flow::data;
}

/// The wait is bounded, since a process stuck in a broken GPU driver cannot die.
void kill_and_reap(pid_t child) {
  ::kill(child, SIGKILL);
  Outcome ignored;
  for (int tries = 0; tries < 200 && !has_ended(child, ignored); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Outcome collect(pid_t child, int pipe, Clock::time_point deadline) {
  Outcome outcome{End::timed_out};
  while (Clock::now() < deadline) {
    throw_if_interrupted();
    const Flow flow = read_output(pipe, kPollMilliseconds, outcome.output);
    if (flow == Flow::data) continue;
    if (has_ended(child, outcome)) {
      while (Clock::now() < deadline && read_output(pipe, 0, outcome.output) == Flow::data) continue;
      return outcome;
    }
    if (flow == Flow::closed) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  kill_and_reap(child);
  return outcome;
}

}  // namespace

Outcome capture(const Command& command) {
  occupy_closed_streams();
  // With SIGCHLD ignored there would be no status to collect.
  const ScopedSignal child_status(SIGCHLD, SIG_DFL);
  const BlockedSignals until_child_is_gone;
  const GuardedGroup group;
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const Descriptor source(ends[0]);
  const auto child = start_child(command.argv, command.variables, [&] {
    group.join();
    unblock_signals({SIGINT, SIGQUIT, SIGTERM, SIGHUP});
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (command.captures_stdout) ::dup2(ends[1], STDOUT_FILENO);
    ::dup2(ends[1], STDERR_FILENO);
    if (!command.directory.empty() && ::chdir(command.directory.c_str()) != 0) ::_exit(127);
  });
  ::close(ends[1]);
  if (!child) return {};
  try {
    return collect(*child, source.number(), Clock::now() + command.deadline);
  } catch (const Interrupted&) {
    kill_and_reap(*child);
    throw;
  }
}

int exit_like(const Outcome& outcome) {
  if (outcome.end == End::signalled) die_by(outcome.code);
  return outcome.end == End::exited ? outcome.code : 126;
}

}  // namespace shim
