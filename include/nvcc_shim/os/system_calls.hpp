#pragma once

namespace shim {

/// From now on, this process and its children are told that the kernel lacks its recent system calls, such as `statx`.
/// The C library then uses the older ones.
void hide_recent_system_calls();

}  // namespace shim
