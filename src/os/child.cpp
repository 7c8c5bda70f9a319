#include "nvcc_shim/os/child.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/pipe.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/pipe.hpp>
namespace bp = boost::process;
#endif

namespace shim {

void occupy_closed_streams() {
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  }
}

std::optional<pid_t> start_child(const Words& argv, const Variables& variables, const std::function<void()>& prepare) {
  // Boost's own class for an environment reads past the end of a string when it looks for a name.
  const auto set_up = [&](auto& executor) {
    set_variables(variables);
    executor.env = environ;
    prepare();
  };
  try {
    bp::child child(bp::exe = argv.front(), bp::args = Words(argv.begin() + 1, argv.end()),
                    bp::extend::on_exec_setup(set_up));
    // The caller waits: Boost's timed wait often sleeps for its whole timeout.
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
  if (WIFSIGNALED(status)) {
    outcome.end = Outcome::End::signalled;
    outcome.code = WTERMSIG(status);
  } else {
    outcome.end = Outcome::End::exited;
    outcome.code = WEXITSTATUS(status);
  }
  return true;
}

}  // namespace shim
