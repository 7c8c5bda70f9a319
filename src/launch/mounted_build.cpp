#include "nvcc_shim/launch/mounted_build.hpp"

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/launch/environment.hpp"
#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/os/outcome_pipe.hpp"
#include "nvcc_shim/os/system_calls.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/mounts.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// A second path to the toolkit, for when a mount would hide the toolkit itself. Outside the mount it is a symlink.
std::string alias_for(const std::string& hidden) {
  std::string alias = fmt::format("{}/aliases/{}", data_directory(), stable_hash(hidden).substr(0, 10));
  std::error_code already_there;
  make_directories(directory_of(alias), 0755);
  std::filesystem::create_directory_symlink(hidden, alias, already_there);
  return mount_point(alias);
}

std::vector<Mount> plan_mounts(const Context& context, Toolkit& toolkit, const Words& directories) {
  std::vector<Mount> mounts;
  Words points;
  for (const auto& directory : directories) append_once(points, mount_point(directory));
  for (const auto& point : points) {
    for (const Path& needed : {real_path("."), context.installation().prefix, data_directory(), Path("/usr/bin")}) {
      if (point != "/" && !is_within(needed, point)) continue;
      throw Error(
          fmt::format("--mount {} would hide {}\nhelp: give the path that the project takes for its toolkit, such as "
                      "/usr/local/cuda",
                      shell_quote(point), needed));
    }
    if (!is_within(toolkit.nvcc, point)) continue;
    mounts.push_back({alias_for(point), point, true});
    toolkit.nvcc = mounts.back().path + toolkit.nvcc.native().substr(point.size());
  }
  const Path view = view_for(context, toolkit);
  for (const auto& point : points) mounts.push_back({point, view});
  return mounts;
}

void warn_of_frozen_directories(const std::vector<Mount>& mounts) {
  const auto temporary = real_path(env("TMPDIR").empty() ? "/tmp" : std::string(env("TMPDIR")));
  for (const auto& directory : frozen_directories(mounts)) {
    if (directory != real_path(".") && directory != temporary) continue;
    report(Verbosity::warn, fmt::format("under this --mount, the build cannot make new files in {}. If it must, make "
                                        "that path a symlink to the CUDA_HOME of `nvcc-shim env`.",
                                        in_quotes(directory)));
  }
}

void prepare_for_proot(const std::vector<Mount>& mounts) {
  // proot ignores a mount whose target is absent, and a new view is only filled inside the mounts.
  for (const auto& mount : mounts) make_directories(mount.target, 0755);
  // Debian's and Ubuntu's proot dates from 2014. It lets newer calls pass, and they then look up the wrong path.
  hide_recent_system_calls();
}

}  // namespace

Outcome run_with_mounts(const Context& context, Toolkit toolkit, const Words& directories, const Words& command) {
  const Mounter mounter = find_mounter();
  set_variables(pinned_settings(context, toolkit));
  const auto mounts = plan_mounts(context, toolkit, directories);
  if (mounter.is_proot) {
    prepare_for_proot(mounts);
  } else {
    warn_of_frozen_directories(mounts);
  }
  const OutcomePipe pipe;
  Words argv = mount_command(mounter, mounts);
  append(argv, Words{context.installation().prefix / "bin/nvcc-shim", "run", "--mounted",
                     std::to_string(pipe.sending_end()), "--toolkit", toolkit.nvcc});
  if (!context.project_view().empty()) append(argv, Words{"--project-view", context.project_view()});
  argv.emplace_back("--");
  append(argv, command);
  // The monitor would die of Ctrl-C at once, and the prompt would return while the build still cleans up.
  const BlockedSignals for_the_command;
  return pipe.received(run_in_foreground({argv, {}, true}));
}

}  // namespace shim
