#pragma once

#include "nvcc_shim/driver/host_line.hpp"
#include "nvcc_shim/mend/call/tool.hpp"

namespace shim {

/// gcc, g++ or clang, or a program that gcc runs for a step.
class HostTool final : public Tool {
 public:
  /// `command` starts with the real program. With `is_bypass`, a real nvcc runs it, and it gets no feature.
  HostTool(Words command, bool is_bypass);

  bool makes_something() const { return !line_.sources.empty() || !line_.inputs.empty(); }
  /// The object is known only to the assembler, and the source only to the step before it.
  bool is_assembler() const { return line_.tool == HostLine::Tool::assembler_step; }

  const BuildCall& call() const override { return call_; }
  Try run(const Context& context, const Variables& variables) override;
  bool succeeds_in_trial(const Context& context, const Toolkit& toolkit) override;

 private:
  const Words command_;
  const HostLine line_;
  const bool is_bypass_;
  BuildCall call_;
};

}  // namespace shim
