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

/// The directories that hold `mounts`. Under bubblewrap their entries stay writable, but none can be added or removed.
std::set<std::string> frozen_directories(const std::vector<Mount>& mounts);

/// A program that can show one directory at another's path, to one command alone.
struct Mounter {
  Words command;
  /// proot needs no namespace, but slows a build down. Otherwise it is bubblewrap.
  bool is_proot = false;
};

/// bubblewrap where it is allowed, and otherwise proot. Throws Error if neither works.
Mounter find_mounter();

/// The start of a command that arranges `mounts` and leaves all else as it is.
Words mount_command(const Mounter& mounter, const std::vector<Mount>& mounts);

}  // namespace shim
