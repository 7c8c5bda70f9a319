#pragma once

#include <span>
#include <string>

namespace shim {

/// The shim called as nvcc. Returns only if it does not become the real one. Throws Error.
int nvcc_main(std::span<const char* const> argv);

/// Says that `exec` failed with `error`, and returns the status that a shell would.
int fail_to_run(const std::string& program, int error);

}  // namespace shim
