#pragma once

#include <span>
#include <string>

#include "nvcc_shim/driver/plan.hpp"

namespace shim {

/// The shim called as nvcc. Returns only if it does not become the real one. Throws Error.
int nvcc_main(std::span<const char* const> argv);

/// Becomes nvcc with the repaired line. Returns only if it does not. Throws Error.
int call_nvcc(const Context& context, std::span<const char* const> arguments, bool is_outermost);

/// Records a call and prints what was repaired.
void announce(const Context& context, const Plan& plan);

/// The plan's command with its many words in options files, for when they are too many for a command line.
Words with_options_files(const Plan& plan);

/// Says that `exec` failed with `error`, and returns the status that a shell would.
int fail_to_run(const std::string& program, int error);

}  // namespace shim
