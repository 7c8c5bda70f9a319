// Old source that builds without complaint and then gives wrong results.
#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The first call, such as cudaMemcpyToSymbol("weights", …), that names a device variable by a string. Empty if there
/// is none. `code` has no comments.
std::string find_symbol_named_by_string(std::string_view code);

/// The first statement in which threads exchange values through volatile shared memory with no barrier, which is right
/// only in a lock-step warp. Empty if there is none.
std::string find_lock_step_exchange(std::string_view code);

}  // namespace shim
