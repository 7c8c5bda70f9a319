#include "nvcc_shim/views/views.hpp"

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/link_tree.hpp"
#include "nvcc_shim/views/shim_copy.hpp"
#include "nvcc_shim/views/view_contents.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

/// A view appears whole or not at all. Of several processes that make it, one wins.
void create_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const ViewMarker& marker) {
  const BlockedSignals until_renamed;
  const Path temporary = temporary_name(view);
  try {
    if (!make_directories(temporary, 0755)) throw_write_failure();
    fill_view(temporary, toolkit, installation, marker);
    fs::rename(temporary, view);
  } catch (const fs::filesystem_error&) {
    std::error_code ignored;
    fs::remove_all(temporary, ignored);
    if (!read_view_marker(view)) throw;
  }
}

void mend_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const ViewMarker& marker) {
  const TreeLock lock(view);
  try {
    fill_view(view, toolkit, installation, marker);
  } catch (const fs::filesystem_error&) {
    const auto stored = read_view_marker(view);
    const bool is_whole =
        stored && stored->nvcc == marker.nvcc && listed_links_work(view) && is_whole_program(view / "bin/nvcc");
    if (!is_whole) throw;
  }
}

/// The path of the first view to be made for an nvcc.
Path first_view_path(const Path& nvcc, const Installation& installation, bool legacy, const Path& wheels) {
  // Build trees and programs keep this path, so it must stay the same in later releases.
  std::string identity = fmt::format("{}\n{}", nvcc, installation.shim());
  if (!wheels.empty()) identity += fmt::format("\n{}", wheels);
  std::string name = "cuda-" + stable_hash(identity).substr(0, 10);
  if (legacy) name += "-legacy";
  return data_directory() / "views" / name;
}

void require_private_view(const Path& view) {
  const auto info = file_info(view);
  if (!info || info->is_private()) return;
  throw Error(fmt::format(
      "another user can change the view {}\nhelp: remove it, or set XDG_DATA_HOME to a directory of your own",
      in_quotes(view)));
}

[[noreturn]] void throw_unwritable(const Path& view, const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot make the view {}: {}\nhelp: set XDG_DATA_HOME to a writable directory",
                          in_quotes(view), error.code().message()));
}

}  // namespace

Path view_path(const Toolkit& toolkit, const Installation& installation, bool legacy, const Path& wheels) {
  Path first = first_view_path(toolkit.nvcc, installation, legacy, wheels);
  Path own = fmt::format("{}-{}", first, toolkit.full_version);
  const auto release = release_shown_by(first);
  if (path_exists(own) || (release && *release != toolkit.full_version)) return own;
  return first;
}

Path ensure_view(const Toolkit& toolkit, const Installation& installation, bool legacy, const Path& wheels) {
  const ViewMarker marker = updated_marker({toolkit.nvcc, installation.shim(), legacy, wheels}, toolkit, installation);
  Path view = view_path(toolkit, installation, legacy, wheels);
  try {
    // Another container may take the first path meanwhile, so the path is worked out again.
    for (int attempt = 0; attempt < 2 && !path_exists(view); ++attempt) {
      create_view(view, toolkit, installation, marker);
      view = view_path(toolkit, installation, legacy, wheels);
    }
    require_private_view(view);
    mend_view(view, toolkit, installation, marker);
  } catch (const fs::filesystem_error& error) {
    throw_unwritable(view, error);
  }
  if (!is_whole_program(view / "bin/nvcc")) {
    throw Error(fmt::format("{} is missing or only partly written\nhelp: install nvcc-shim again",
                            in_quotes(installation.shim())));
  }
  return view;
}

Path project_view_path(const Path& directory) {
  // Build trees keep this path, so it must stay the same in later releases.
  return data_directory() / "views" / ("project-" + stable_hash(directory.native()));
}

void fill_project_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const Path& wheels) {
  try {
    if (!make_directories(view, 0755)) throw_write_failure();
    require_private_view(view);
    const ViewMarker marker = updated_marker({toolkit.nvcc, installation.shim(), false, wheels}, toolkit, installation);
    const TreeLock lock(view);
    fill_view(view, toolkit, installation, marker);
  } catch (const fs::filesystem_error& error) {
    throw_unwritable(view, error);
  }
}

bool refresh_own_view(const Toolkit& toolkit, const Installation& installation) {
  const auto& stored = installation.marker;
  if (!stored || !toolkit.answered || stored->nvcc != toolkit.nvcc) return false;
  const Path& view = stored->is_default() ? installation.prefix : installation.view;
  const ViewMarker marker = updated_marker(*stored, toolkit, installation);
  if (marker.stamp == stored->stamp || !is_writable(view)) return false;
  try {
    const TreeLock lock(view);
    // `use` may have changed or cleared the prefix since this call began.
    if (const auto now = read_view_marker(view); !now || now->nvcc != marker.nvcc) return false;
    // A newer shim makes the links, in its own layout.
    if (!marker.is_default() && copy_shim(marker.shim, view / "bin/nvcc")) return true;
    fill_view(view, toolkit, installation, marker);
  } catch (const fs::filesystem_error&) {
    // The links that are there still serve this call.
    return false;
  }
  return false;
}

}  // namespace shim
