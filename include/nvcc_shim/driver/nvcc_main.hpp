#pragma once

#include <span>

namespace shim {

/// The shim called as nvcc. Returns only if it does not become the real one. Throws Error.
int nvcc_main(std::span<const char* const> argv);

}  // namespace shim
