#include "nvcc_shim/os/outcome_pipe.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "nvcc_shim/os/child.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

struct Message {
  Outcome::End end;
  int code;
};

std::array<int, 2> open_pipe() {
  occupy_closed_streams();
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_NONBLOCK) != 0) throw Error("cannot make a pipe: " + last_system_error());
  ::fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  return ends;
}

}  // namespace

OutcomePipe::OutcomePipe() : OutcomePipe(open_pipe()) {}

Outcome OutcomePipe::received(Outcome of_monitor) const {
  Outcome outcome = std::move(of_monitor);
  Message message{};
  if (::read(receiving_end_.number(), &message, sizeof message) == sizeof message) {
    outcome.end = message.end;
    outcome.code = message.code;
  } else if (outcome.succeeded()) {
    outcome.code = 1;
  }
  return outcome;
}

OutcomeSender::OutcomeSender(int descriptor) : descriptor_(descriptor) { ::fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

void OutcomeSender::send(const Outcome& outcome) const {
  const Message message{outcome.end, outcome.code};
  [[maybe_unused]] const ssize_t written = ::write(descriptor_.number(), &message, sizeof message);
}

}  // namespace shim
