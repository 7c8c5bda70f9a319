// Starting and reaping a child, for the two ways of running one: os/process.hpp and os/foreground.hpp.
#pragma once

#include <sys/types.h>

#include <functional>

#include "nvcc_shim/os/process.hpp"

namespace shim {

/// Keeps pipes from landing on the number of a closed standard stream. `exec` closes the stream again.
void occupy_closed_streams();

/// Starts `argv`, running `prepare` in the child first. On failure, errno says why.
std::optional<pid_t> start_child(const Words& argv, const Variables& variables, const std::function<void()>& prepare);

/// Whether the child has ended. If so, `outcome` says how.
bool has_ended(pid_t child, Outcome& outcome);

}  // namespace shim
