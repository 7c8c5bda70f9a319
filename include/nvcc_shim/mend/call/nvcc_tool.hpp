#pragma once

#include "nvcc_shim/driver/plan.hpp"
#include "nvcc_shim/mend/call/tool.hpp"

namespace shim {

class NvccTool final : public Tool {
 public:
  /// Plans the line under `context`. Throws Error.
  NvccTool(const Context& context, std::span<const char* const> arguments);

  /// Whether the line makes anything. One that does not, such as a query, needs no supervision.
  bool makes_something() const;
  /// That of the last run.
  const Plan& plan() const { return *plan_; }
  /// Plans the line anew, unless that one has these settings. Throws Error.
  const Plan& plan_under(const Context& context);

  const BuildCall& call() const override { return call_; }
  Try run(const Context& context, const Variables& variables) override;
  bool succeeds_in_trial(const Context& context, const Toolkit& toolkit) override;
  bool builds_lock_step(const Context& context) const override;
  bool lowers_ptx() const override;
  std::string ptx_of(const Path& source, const Context& context) override;

 private:
  /// The line as it came, without the options that say what to make and where to put it.
  Words without_outputs() const;

  const ToolkitChoice choice_;
  const std::span<const char* const> arguments_;
  std::optional<Plan> plan_;
  /// The settings under which `plan_` was made.
  std::map<std::string, std::string> planned_for_;
  BuildCall call_;
};

}  // namespace shim
