#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/mend/call/call.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/os/held_output.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {

/// One run of a compiler.
struct Try {
  Outcome outcome;
  HeldOutput output{};
  LogEvidence log{};
};

/// The compiler of one call, which can be run under different settings.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual const BuildCall& call() const = 0;
  /// Runs the call as the build asked for it, with the features of `context`. Throws Error.
  virtual Try run(const Context& context, const Variables& variables) = 0;
  /// Whether its source compiles with `toolkit`. Nothing is written to the project.
  virtual bool succeeds_in_trial(const Context& context, const Toolkit& toolkit) = 0;

  /// Whether the last run built code that the target GPUs run with lock-step warps.
  virtual bool builds_lock_step(const Context& /*context*/) const { return false; }
  /// Whether it had to lower the PTX for that.
  virtual bool lowers_ptx() const { return false; }
  /// The PTX of one of its sources, as the last run would have it. Empty if that cannot be had.
  virtual std::string ptx_of(const Path& /*source*/, const Context& /*context*/) { return ""; }
};

/// Runs a command with this process's standard input, and holds what it prints.
Try run_held(const Words& command, const Variables& variables);

/// Whether a command succeeds with its temporary files in `scratch`. Its output is dropped.
bool succeeds_quietly(const Words& command, Variables variables, const Path& scratch);

/// `words` with the paths into the view of `context` leading to a view of `toolkit` instead.
Words with_view_of(const Toolkit& toolkit, Words words, const Context& context);

}  // namespace shim
