#pragma once

namespace shim {

/// Waits until fewer than `limit` of this user's calls on this machine hold a slot, and takes one. The slot is a lock
/// that the program after `exec` inherits, so it is free again when nvcc ends.
void take_job_slot(int limit);

}  // namespace shim
