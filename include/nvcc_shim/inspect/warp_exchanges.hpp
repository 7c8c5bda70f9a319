#pragma once

#include <string>

namespace shim {

/// The first function of `ptx` in which a thread stores to volatile shared memory and then loads from another place in
/// it, with no barrier between. That is right only in a lock-step warp. Empty if there is none.
std::string find_exchange_without_barrier(std::string_view ptx);

}  // namespace shim
