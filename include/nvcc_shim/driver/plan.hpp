#pragma once

#include <memory>

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/repair/engine.hpp"

namespace shim {

/// Set for a wrapper script that the shim runs. If the script calls a shim again, that one runs this nvcc directly.
inline constexpr const char* kBehindWrapperVariable = "NVCC_SHIM_INTERNAL_NVCC";

/// What one call of nvcc will run, and why. `explain` prints it and a call as nvcc runs it.
struct Plan {
  const ToolkitChoice& choice;
  Call call;
  /// The repaired line, and the grammar that it points to. Null if the line is passed on unread.
  std::unique_ptr<Grammar> grammar{};
  std::unique_ptr<CommandLine> line{};
  Changes changes{};

  /// The launcher, if any, and nvcc.
  Words programs{};
  std::vector<const char*> arguments{};
  Variables variables{};

  Words command() const;
};

/// Throws Error if the call must be refused. `choice` and `arguments` must outlive the plan.
Plan make_plan(const Context& context, const ToolkitChoice& choice, std::span<const char* const> arguments,
               std::span<const Rule> rules = all_rules());

}  // namespace shim
