#pragma once

#include <array>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {

/// Carries a command's outcome past a monitor that would garble it. bubblewrap turns death by a signal into an exit
/// status, and proot ends with the status of whichever process exited last.
class OutcomePipe {
 public:
  /// Throws Error.
  OutcomePipe();

  /// The descriptor that children inherit, for `OutcomeSender`.
  int sending_end() const { return sending_end_.number(); }

  /// What was sent. If nothing was, the command has failed, and `of_monitor` may say how.
  Outcome received(Outcome of_monitor) const;

 private:
  explicit OutcomePipe(std::array<int, 2> ends) : receiving_end_(ends[0]), sending_end_(ends[1]) {}

  Descriptor receiving_end_;
  Descriptor sending_end_;
};

/// The other end of an `OutcomePipe`, which this process inherited. It is not passed on to children.
class OutcomeSender {
 public:
  explicit OutcomeSender(int descriptor);

  void send(const Outcome& outcome) const;

 private:
  Descriptor descriptor_;
};

}  // namespace shim
