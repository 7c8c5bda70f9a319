#include "nvcc_shim/os/foreground.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <list>

#include "nvcc_shim/os/child.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// Once the command has ended, a daemon that it left behind may go on writing for ever.
constexpr int kMaxPiecesAfterEnd = 256;

/// The two ends of a pseudo-terminal like `stream`, if that is a terminal, and otherwise of a pipe.
std::array<int, 2> open_channel(int stream) {
  termios modes{};
  const int master = ::tcgetattr(stream, &modes) == 0 ? ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
  if (master >= 0 && ::unlockpt(master) == 0) {
    const int slave = ::open(::ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    // The real terminal adds the carriage returns.
    modes.c_oflag &= ~static_cast<tcflag_t>(OPOST);
    if (slave >= 0 && ::tcsetattr(slave, TCSANOW, &modes) == 0) return {master, slave};
  }
  std::array<int, 2> ends{-1, -1};
  [[maybe_unused]] const int failed = ::pipe2(ends.data(), O_CLOEXEC);
  return ends;
}

/// Carries a command's output to one of this process's streams.
class Relay {
 public:
  explicit Relay(int stream) : Relay(stream, open_channel(stream)) { copy_window_size(); }

  int source() const { return source_.number(); }
  int sink() const { return sink_.number(); }

  void copy_window_size() const {
    winsize size{};
    if (::ioctl(stream_, TIOCGWINSZ, &size) == 0) ::ioctl(sink(), TIOCSWINSZ, &size);
  }

  /// Passes on one piece, if there is one.
  bool pass_on_piece(const Foreground& command) {
    pollfd waiting{source(), POLLIN, 0};
    const ssize_t count = ::poll(&waiting, 1, 0) > 0 ? ::read(source(), buffer_.data(), buffer_.size()) : 0;
    if (count <= 0) return false;
    const std::string_view piece(buffer_.data(), static_cast<size_t>(count));
    if (command.hold) {
      command.hold(stream_, piece);
    } else {
      write_all(stream_, piece);
      command.observe(piece);
    }
    return true;
  }

 private:
  Relay(int stream, std::array<int, 2> ends) : stream_(stream), source_(ends[0]), sink_(ends[1]) {}

  int stream_;
  Descriptor source_;
  Descriptor sink_;
  std::array<char, 65536> buffer_{};
};

bool streams_are_one_file() {
  struct stat out {};
  struct stat error {};
  return ::fstat(STDOUT_FILENO, &out) == 0 && ::fstat(STDERR_FILENO, &error) == 0 && out.st_dev == error.st_dev &&
         out.st_ino == error.st_ino;
}

/// The first relay is for standard output and the last for standard error. One serves both where they are the same
/// file, which keeps their lines in order.
std::list<Relay> relays_for(const Foreground& command) {
  std::list<Relay> relays;
  if (!command.observe && !command.hold) return relays;
  if (!command.frees_stdout && !streams_are_one_file()) relays.emplace_back(STDOUT_FILENO);
  relays.emplace_back(STDERR_FILENO);
  return relays;
}

void forward_signal(int signal, pid_t child, bool is_monitor) {
  if (!is_monitor) {
    ::kill(child, signal);
    return;
  }
  const auto monitored = leading_number(read_text(fmt::format("/proc/{0}/task/{0}/children", child), 64));
  // A monitor whose child cannot be found would hold the signal back for ever.
  ::kill(monitored.value_or(child), monitored ? signal : SIGKILL);
}

bool is_ignored(int signal) {
  struct sigaction action {};
  ::sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

Outcome wait_for(pid_t child, const Foreground& command, const sigset_t& awaited, std::list<Relay>& relays) {
  const Descriptor signals(::signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK));
  std::vector<pollfd> waiting{{signals.number(), POLLIN, 0}};
  for (const Relay& relay : relays) waiting.push_back({relay.source(), POLLIN, 0});

  Outcome outcome;
  bool ended = false;
  while (!ended) {
    ::poll(waiting.data(), waiting.size(), 1000);
    for (Relay& relay : relays) relay.pass_on_piece(command);
    ended = has_ended(child, outcome);
    signalfd_siginfo received{};
    while (::read(signals.number(), &received, sizeof received) > 0) {
      const auto signal = static_cast<int>(received.ssi_signo);
      if (signal == SIGWINCH) std::ranges::for_each(relays, &Relay::copy_window_size);
      if (signal == SIGCHLD) ended = ended || has_ended(child, outcome);
      if (signal == SIGCHLD || signal == SIGWINCH) continue;
      if (signal != SIGUSR1 && signal != SIGUSR2 && !is_ignored(signal)) outcome.was_asked_to_end = true;
      // What the terminal sends reaches the command by itself.
      if (!ended && received.ssi_code <= 0) forward_signal(signal, child, command.is_monitor);
    }
  }
  for (Relay& relay : relays) {
    for (int pieces = 0; pieces < kMaxPiecesAfterEnd && relay.pass_on_piece(command); ++pieces) continue;
  }
  return outcome;
}

}  // namespace

Outcome run_in_foreground(const Foreground& command) {
  occupy_closed_streams();
  const ScopedSignal child_status(SIGCHLD, SIG_DFL);
  const BlockedSignals awaited{SIGCHLD, SIGWINCH, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
  std::list<Relay> relays = relays_for(command);
  const auto child = start_child(command.argv, command.variables, [&] {
    child_status.restore();
    awaited.restore();
    // Whoever kills this process takes it for the command.
    if (command.hold) end_with_parent();
    if (!command.is_monitor) unblock_signals({SIGINT, SIGQUIT, SIGTERM, SIGHUP});
    if (!relays.empty()) {
      ::dup2(relays.front().sink(), STDOUT_FILENO);
      ::dup2(relays.back().sink(), STDERR_FILENO);
    } else if (command.frees_stdout) {
      ::dup2(STDERR_FILENO, STDOUT_FILENO);
    }
  });
  if (!child) return {};
  return wait_for(*child, command, awaited.set(), relays);
}

}  // namespace shim
