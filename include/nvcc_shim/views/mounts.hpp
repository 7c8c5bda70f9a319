#pragma once

#include <set>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// In a private mount namespace, `path` becomes a symlink to `target`, or that directory itself.
struct Mount {
  std::string path;
  std::string target;
  bool binds = false;
};

/// `directory` with symlinks resolved in all but its last part, which need not exist.
std::string mount_point(const std::string& directory);

/// The directories that hold `mounts`. Their entries stay writable, but none can be added or removed.
std::set<std::string> frozen_directories(const std::vector<Mount>& mounts);

/// The bubblewrap command, up to and including "--", that arranges `mounts` and leaves all else as it is.
/// Throws Error if bubblewrap is missing or not allowed.
Words bubblewrap_command(const std::vector<Mount>& mounts);

}  // namespace shim
