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

Words working_bubblewrap() {
  constexpr std::string_view kAlternative =
      " Or leave out --mount and override the project's variable, as in `nvcc-shim run -- sh -c 'make "
      "CUDA_DIR=\"$CUDA_HOME\"'`.";
  const auto program = find_program("bwrap");
  if (!program) throw Error(fmt::format("--mount needs bubblewrap. Install the package bubblewrap.{}", kAlternative));
  Outcome trial;
  // For root, bubblewrap makes a user namespace only when told to, and root in a container cannot mount without one.
  for (const Words& command : {Words{*program}, Words{*program, "--unshare-user"}}) {
    Command empty_build{command};
    append(empty_build.argv, Words{"--dev-bind", "/", "/", "/bin/sh", "-c", ":"});
    trial = capture(empty_build);
    if (trial.succeeded()) return command;
  }
  throw Error(
      fmt::format("--mount needs user namespaces, and bubblewrap says: {}. Ask the administrator to allow them.{}",
                  trim(trial.output), kAlternative));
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

Words bubblewrap_command(const std::vector<Mount>& mounts) {
  // Mounting straight onto a symlink such as /usr/local/cuda would follow it and hide the real toolkit, so each
  // parent is rebuilt instead.
  const auto parents = frozen_directories(mounts);
  Words arguments = working_bubblewrap();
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
