#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/repair/engine.hpp"

namespace shim {

/// Set for a wrapper script that the shim runs. If the script calls a shim again, that one runs this nvcc directly.
inline constexpr const char* kBehindWrapperVariable = "NVCC_SHIM_INTERNAL_NVCC";

/// What one call of nvcc will run, and why. `explain` prints it and a call as nvcc runs it.
class Plan {
 public:
  /// Throws Error if the call must be refused. `context`, `choice` and `arguments` must outlive the plan.
  Plan(const Context& context, const ToolkitChoice& choice, std::span<const char* const> arguments,
       std::span<const Rule> rules = all_rules());
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const ToolkitChoice& choice() const { return choice_; }
  const Call& call() const { return call_; }
  const Changes& changes() const { return changes_; }

  /// The repaired line; null if it was not read.
  const CommandLine* line() const { return line_ ? &*line_ : nullptr; }

  /// The launcher, if any, and nvcc.
  const Words& programs() const { return programs_; }
  const std::vector<const char*>& arguments() const { return rendered_.arguments; }
  Words command() const;
  Variables variables() const;

  /// What the output will hold, if that is known.
  std::optional<Targets> targets() const;
  bool serves(const Targets& targets, Gpu gpu) const;

  /// Whether a GPU that a link does not serve still runs the program if the objects hold PTX for it.
  bool may_use_ptx_of_objects() const;

  /// The target GPUs that the line has no code for, although it decides what code they get.
  Gpus unserved_gpus() const;

 private:
  void repair_line(std::span<const Rule> rules);
  void keep_line(std::string warning);
  bool is_working_query() const;
  void enforce_strict() const;
  void choose_programs();

  const Context& context_;
  const ToolkitChoice& choice_;
  Call call_;
  Grammar grammar_;
  std::optional<CommandLine> line_;
  Changes changes_;
  RenderedCall rendered_;
  Words programs_;
};

}  // namespace shim
