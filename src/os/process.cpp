#include "nvcc_shim/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/version.hpp>
#include <thread>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/pipe.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/pipe.hpp>
namespace bp = boost::process;
#endif

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/signals.hpp"

namespace shim {
namespace {

using Clock = std::chrono::steady_clock;
using End = Outcome::End;

constexpr size_t kMaxOutput = size_t{16} << 20;
constexpr int kPollMilliseconds = 20;

/// Keeps pipes from landing on the number of a closed standard stream. `exec` closes the stream again.
void occupy_closed_streams() {
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  }
}

/// Starts `argv`, running `prepare` in the child first.
template <class Prepare>
std::optional<pid_t> start(const Words& argv, const Variables& variables, Prepare prepare) {
  bp::environment environment = boost::this_process::environment();
  for (const auto& [name, value] : variables) {
    environment.erase(name);
    if (value) environment[name] = *value;
  }
  try {
    bp::child child(bp::exe = argv.front(), bp::args = Words(argv.begin() + 1, argv.end()), environment,
                    bp::extend::on_exec_setup([&](auto& /*executor*/) { prepare(); }));
    // Waiting is done here: Boost's timed wait often sleeps for its whole timeout.
    child.detach();
    return child.id();
  } catch (const bp::process_error& error) {
    errno = error.code().value();
    return std::nullopt;
  }
}

bool has_ended(pid_t child, Outcome& outcome) {
  int status = 0;
  if (::waitpid(child, &status, WNOHANG) != child) return false;
  outcome.end = WIFSIGNALED(status) ? End::signalled : End::exited;
  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return true;
}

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
void kill_group(pid_t leader) {
  ::kill(-leader, SIGKILL);
  Outcome ignored;
  for (int tries = 0; tries < 200 && !has_ended(leader, ignored); ++tries) {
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
  kill_group(child);
  return outcome;
}

void pass_on(int signal, pid_t child, bool is_monitor) {
  const auto id = std::to_string(child);
  const auto children = is_monitor ? read_file(fmt::format("/proc/{}/task/{}/children", id, id), 64) : std::nullopt;
  const auto monitored = children ? leading_number(children->text) : std::nullopt;
  // A monitor whose child cannot be found would hold the signal back for ever.
  ::kill(monitored.value_or(child), is_monitor && !monitored ? SIGKILL : signal);
}

}  // namespace

Outcome capture(const Command& command) {
  occupy_closed_streams();
  // With SIGCHLD ignored there would be no status to collect.
  const ScopedSignal child_status(SIGCHLD, SIG_DFL);
  const BlockedSignals until_child_is_gone;
  bp::pipe pipe;
  const auto child = start(command.argv, command.variables, [&] {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    unblock_signals({SIGINT, SIGQUIT, SIGTERM, SIGHUP});
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (command.captures_stdout) ::dup2(pipe.native_sink(), STDOUT_FILENO);
    ::dup2(pipe.native_sink(), STDERR_FILENO);
    pipe.close();
    if (!command.directory.empty() && ::chdir(command.directory.c_str()) != 0) ::_exit(127);
  });
  if (!child) return {};
  ::close(pipe.native_sink());
  pipe.assign_sink(-1);
  try {
    return collect(*child, pipe.native_source(), Clock::now() + command.deadline);
  } catch (const Interrupted&) {
    kill_group(*child);
    throw;
  }
}

Outcome run_in_foreground(const Words& argv, bool is_monitor) {
  occupy_closed_streams();
  const ScopedSignal child_status(SIGCHLD, SIG_DFL);
  const BlockedSignals awaited{SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
  const auto child = start(argv, {}, [&] {
    child_status.restore();
    awaited.restore();
    if (!is_monitor) unblock_signals({SIGINT, SIGQUIT, SIGTERM, SIGHUP});
  });
  Outcome outcome;
  while (child && !has_ended(*child, outcome)) {
    siginfo_t received{};
    const int signal = ::sigwaitinfo(&awaited.set(), &received);
    // What the terminal sends reaches the command by itself.
    if (signal > 0 && signal != SIGCHLD && received.si_code <= 0) pass_on(signal, *child, is_monitor);
  }
  return outcome;
}

int exit_like(const Outcome& outcome) {
  if (outcome.end == End::signalled) die_by(outcome.code);
  return outcome.end == End::exited ? outcome.code : 126;
}

}  // namespace shim
