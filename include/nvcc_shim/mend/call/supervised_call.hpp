// Under `fix`, every compile and link runs as a child of the shim.
#pragma once

#include <span>

#include "nvcc_shim/mend/call/supervision.hpp"

namespace shim {

// Each mends the call, records it in the ledger, shows the messages of its last try, and returns that try's status.
// Both throw Error.
int supervise_nvcc(const Supervision& supervision, std::span<const char* const> arguments);
/// `command` starts with the real compiler.
int supervise_host_compiler(const Supervision& supervision, const Words& command);

}  // namespace shim
