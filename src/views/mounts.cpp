#include "nvcc_shim/views/mounts.hpp"

#include <filesystem>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

std::string existing_parent(const std::string& path) {
  std::string parent(directory_of(path));
  return directory_exists(parent) ? parent : existing_parent(parent);
}

/// Puts back, on an empty file system, every entry of `parent` that no mount replaces.
void restore_entries(const std::string& parent, const std::vector<Mount>& mounts, Words& arguments) {
  for (const auto& name : names_in(parent)) {
    const auto path = fmt::format("{}/{}", parent == "/" ? "" : parent, name);
    if (std::ranges::any_of(mounts, [&](const Mount& mount) { return mount.path == path; })) continue;
    if (fs::is_symlink(path)) {
      append(arguments, Words{"--symlink", fs::read_symlink(path).string(), path});
    } else {
      append(arguments, Words{"--dev-bind-try", path, path});
    }
  }
}

Outcome try_empty_build(Words command) {
  append(command, Words{"/bin/sh", "-c", ":"});
  return capture({command});
}

Words proot_command(Words arguments, const std::vector<Mount>& mounts) {
  // With the "!", proot replaces a symlink such as /usr/local/cuda instead of what that points to.
  for (const auto& mount : mounts) append(arguments, Words{"-b", fmt::format("{}:{}!", mount.target, mount.path)});
  return arguments;
}

}  // namespace

std::string mount_point(const std::string& directory) {
  std::string path = fs::path(absolute_path(directory)).lexically_normal().string();
  if (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return (fs::weakly_canonical(directory_of(path)) / base_name(path)).string();
}

std::set<std::string> frozen_directories(const std::vector<Mount>& mounts) {
  std::set<std::string> parents;
  for (const auto& mount : mounts) parents.insert(existing_parent(mount.path));
  return parents;
}

Mounter find_mounter() {
  std::string obstacle = "needs bubblewrap or proot, and neither is installed";
  if (const auto bubblewrap = find_program("bwrap")) {
    // For root, bubblewrap makes a user namespace only when told to, and root in a container cannot mount without one.
    for (const Words& command : {Words{*bubblewrap}, Words{*bubblewrap, "--unshare-user"}}) {
      Words trial = command;
      append(trial, Words{"--dev-bind", "/", "/"});
      if (try_empty_build(trial).succeeded()) return {command};
    }
    obstacle = "needs proot here, because this system does not let bubblewrap make a namespace";
  }
  const auto proot = find_program("proot");
  if (!proot) {
    throw Error(fmt::format("showing the toolkit at another path {}\nhelp: install the package proot", obstacle));
  }
  const Words command{*proot, "-v", "-1"};
  const Outcome trial = try_empty_build(command);
  if (trial.succeeded()) return {command, true};
  throw Error(
      fmt::format("neither bubblewrap nor proot may show the toolkit at another path here: {}\nhelp: override the "
                  "project's variable, as in `nvcc-shim run -- sh -c 'make CUDA_DIR=\"$CUDA_HOME\"'`",
                  trim(trial.output)));
}

Words mount_command(const Mounter& mounter, const std::vector<Mount>& mounts) {
  if (mounter.is_proot) return proot_command(mounter.command, mounts);
  // Mounting straight onto a symlink such as /usr/local/cuda would follow it and hide the real toolkit, so each
  // parent is rebuilt instead.
  const auto parents = frozen_directories(mounts);
  Words arguments = mounter.command;
  if (!parents.contains("/")) append(arguments, Words{"--dev-bind", "/", "/"});
  for (const auto& parent : parents) {
    if (parent != "/") append(arguments, Words{"--tmpfs", parent});
    restore_entries(parent, mounts, arguments);
  }
  for (const auto& mount : mounts) {
    append(arguments, Words{mount.binds ? "--dev-bind" : "--symlink", mount.target, mount.path});
  }
  // A file made directly in a rebuilt parent would vanish with the namespace, so making one fails instead.
  for (const auto& parent : parents) append(arguments, Words{"--remount-ro", parent});
  append(arguments, Words{"--chdir", real_path("."), "--"});
  return arguments;
}

}  // namespace shim
