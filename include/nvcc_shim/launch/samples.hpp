#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// What became of one of the programs in kernels/.
struct SampleResult {
  std::string name;
  bool built = false;
  /// Nothing if there is no GPU to run it on.
  std::optional<bool> ran{};
  /// What the failed step printed, or else the program.
  std::string output{};
  /// The command that failed, to repeat by hand.
  std::string failed_command{};

  bool failed() const { return !built || ran == false; }
};

/// Builds the programs through the shim, and runs them if this machine has a target GPU. Stops at the first failure.
std::vector<SampleResult> try_samples(const Context& context, const Toolkit& toolkit);

}  // namespace shim
