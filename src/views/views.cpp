#include "nvcc_shim/views/views.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/view_layout.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

constexpr auto kOthersMayNotWrite = fs::perms::group_write | fs::perms::others_write;

fs::filesystem_error last_failure() { return {"cannot write", std::error_code(errno, std::generic_category())}; }

/// Tells two builds of the shim apart, and survives copying.
std::string build_stamp(const std::string& program) {
  const auto info = file_info(program);
  return info ? fmt::format("{}.{}", info->size, info->modified_ns / 1'000'000'000) : "";
}

std::string view_stamp(const Toolkit& toolkit, const Installation& installation) {
  // The directories change when a library such as cuBLAS is added.
  return stable_hash(fmt::format("{}{}{}{}", stamp_of(file_info(toolkit.nvcc)),
                                 stamp_of(file_info(toolkit.include_dir)), stamp_of(file_info(toolkit.library_dir)),
                                 build_stamp(installation.shim())));
}

/// Names each link that the shim made in a view, so that those of the user, such as bin/g++, are never removed.
std::string link_list_path(const std::string& view) { return view + "/.nvcc-shim-links"; }

Words listed_links(const std::string& view) {
  Words links;
  if (const auto list = read_file(link_list_path(view), size_t{1} << 24)) append(links, split(list->text, "\n"));
  return links;
}

void write_or_throw(const std::string& path, std::string_view text) {
  if (!replace_file(path, text, 0644)) throw last_failure();
}

/// Whether a directory on the way to `link` is a symlink, so that changing `link` would change the toolkit itself.
bool passes_through_link(const fs::path& view, const fs::path& link) {
  const auto parent = link.parent_path();
  return !parent.empty() && (fs::is_symlink(view / parent) || passes_through_link(view, parent));
}

/// Removes the shim's links that are not wanted, and the directories that this leaves empty.
void remove_other_links(const fs::path& view, const Links& wanted) {
  for (const fs::path link : listed_links(view)) {
    if (wanted.contains(link) || passes_through_link(view, link) || !fs::is_symlink(view / link)) continue;
    fs::remove(view / link);
    for (auto parent = link.parent_path(); !parent.empty() && fs::is_empty(view / parent);
         parent = parent.parent_path()) {
      fs::remove(view / parent);
    }
  }
}

void place_link(const std::string& path, const std::string& target) {
  std::error_code absent;
  if (fs::read_symlink(path, absent) == target) return;
  make_directories(directory_of(path), 0755);
  const auto temporary = temporary_name(path);
  fs::create_symlink(target, temporary);
  fs::rename(temporary, path);
}

void place_links(const std::string& view, const Links& links) {
  remove_other_links(view, links);
  Words names;
  for (const auto& [link, target] : links) names.push_back(link);
  write_or_throw(link_list_path(view), join(names, "\n"));
  for (const auto& [link, target] : links) {
    if (!passes_through_link(view, link)) place_link(fmt::format("{}/{}", view, link), target);
  }
}

/// A copy rather than a link, so that `readlink -f $(which nvcc)` stays inside the view.
bool place_shim(const std::string& view, const std::string& shim) {
  const auto copy = view + "/bin/nvcc";
  if (!path_exists(shim) || build_stamp(copy) == build_stamp(shim)) return false;
  place_link(view + "/bin/nvcc-shim", shim);
  const auto temporary = temporary_name(copy);
  fs::copy_file(shim, temporary);
  fs::permissions(temporary, kOthersMayNotWrite, fs::perm_options::remove);
  fs::last_write_time(temporary, fs::last_write_time(shim));
  fs::rename(temporary, copy);
  return build_stamp(copy) == build_stamp(shim);
}

/// Each step is atomic, so a build that uses the view meanwhile finds every file.
void fill(const std::string& view, const Toolkit& toolkit, const Installation& installation, ViewMarker marker) {
  const BlockedSignals until_whole;
  const Descriptor lock(::open(view.c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.number(), LOCK_EX);
  marker.stamp = view_stamp(toolkit, installation);
  place_links(view, view_links(toolkit, marker.legacy ? installation.legacy_dir() : ""));
  if (!marker.is_default()) place_shim(view, marker.shim);
  write_or_throw(view + "/version.txt", fmt::format("CUDA Version {}\n", toolkit.full_version));
  if (!write_view_marker(view, marker)) throw last_failure();
}

/// A view appears whole or not at all. Of several processes that make it, one wins.
void create(const std::string& view, const Toolkit& toolkit, const Installation& installation,
            const ViewMarker& marker) {
  const BlockedSignals until_renamed;
  const auto temporary = temporary_name(view);
  std::error_code ignored;
  try {
    if (!make_directories(temporary, 0755)) throw last_failure();
    fill(temporary, toolkit, installation, marker);
    fs::rename(temporary, view);
  } catch (const fs::filesystem_error&) {
    fs::remove_all(temporary, ignored);
    if (!read_view_marker(view)) throw;
  }
}

/// Whether the prefix holds anything but the shim and an earlier default.
std::optional<std::string> foreign_entry(const Installation& installation) {
  const std::string& prefix = installation.prefix;
  if (is_one_of(prefix, {"/", "/usr", "/usr/local", "/opt"}) || prefix == env("HOME") ||
      prefix == fmt::format("{}/.local", env("HOME"))) {
    return "";
  }
  if (installation.marker) return std::nullopt;
  for (const auto& name : names_in(prefix)) {
    if (!is_one_of(name, {"nvcc", "bin", "share", "etc", "pip"})) return name;
  }
  for (const auto& name : names_in(prefix + "/bin")) {
    if (!is_one_of(name, {"nvcc", "nvcc-shim"})) return "bin/" + name;
  }
  return std::nullopt;
}

void require_writable_prefix(const Installation& installation) {
  if (is_writable(installation.prefix)) return;
  throw Error(fmt::format(
      "cannot write to {}. Run this with sudo, or use `nvcc-shim run` or `nvcc-shim env`, which need no rights.",
      in_quotes(installation.prefix)));
}

}  // namespace

std::string data_directory() {
  std::string directory = xdg_directory("XDG_DATA_HOME", ".local/share");
  if (directory.empty()) {
    throw Error("there is no place for toolkit views. Set HOME or XDG_DATA_HOME to a writable directory.");
  }
  return directory;
}

std::string view_path(const std::string& nvcc, const Installation& installation, bool legacy) {
  // No version in the name: build trees keep this path when the toolkit is upgraded in place.
  return fmt::format("{}/views/cuda-{}{}", data_directory(),
                     stable_hash(fmt::format("{}\n{}", nvcc, installation.shim())).substr(0, 10),
                     legacy ? "-legacy" : "");
}

std::string ensure_view(const Toolkit& toolkit, const Installation& installation, bool legacy) {
  std::string view = view_path(toolkit.nvcc, installation, legacy);
  const ViewMarker marker{toolkit.nvcc, installation.shim(), legacy};
  if (const auto info = file_info(view); info && !info->is_private()) {
    throw Error(
        fmt::format("another user can change the view {}. Remove it, or set XDG_DATA_HOME to a directory of your own.",
                    in_quotes(view)));
  }
  try {
    const auto present = read_view_marker(view);
    const bool current =
        present && present->nvcc == toolkit.nvcc && present->stamp == view_stamp(toolkit, installation);
    if (!path_exists(view)) {
      create(view, toolkit, installation, marker);
    } else if (!current || !is_program(view + "/bin/nvcc")) {
      fill(view, toolkit, installation, marker);
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot make the view {}: {}. Set XDG_DATA_HOME to a writable directory.", in_quotes(view),
                            error.code().message()));
  }
  return view;
}

bool refresh_own_view(const Toolkit& toolkit, const Installation& installation) {
  const auto& marker = installation.marker;
  if (!marker || !toolkit.answered || marker->nvcc != toolkit.nvcc) return false;
  const std::string& view = installation.view.empty() ? installation.prefix : installation.view;
  if (marker->stamp == view_stamp(toolkit, installation) || !is_writable(view)) return false;
  try {
    // A newer shim makes the links, in its own layout.
    if (!marker->is_default() && place_shim(view, marker->shim)) return true;
    fill(view, toolkit, installation, *marker);
    return false;
  } catch (const fs::filesystem_error&) {
    // The links that are there still serve this call.
    return false;
  }
}

void set_default_view(const Toolkit& toolkit, const Installation& installation) {
  if (const auto entry = foreign_entry(installation)) {
    throw Error(fmt::format(
        "{} is shared with other software{}, so it cannot show a toolkit. Install the shim in a directory of its own, "
        "such as /opt/nvcc-shim, or use `nvcc-shim run`.",
        in_quotes(installation.prefix), entry->empty() ? "" : fmt::format(" (it holds {})", in_quotes(*entry))));
  }
  require_writable_prefix(installation);
  try {
    // The marker goes first, so that links left by a failure are still known to be ours.
    write_view_marker(installation.prefix, {toolkit.nvcc});
    fill(installation.prefix, toolkit, installation, {toolkit.nvcc});
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot show the toolkit in {}: {}. Mend that and try again.",
                            in_quotes(installation.prefix), error.code().message()));
  }
}

void clear_default_view(const Installation& installation) {
  if (!read_view_marker(installation.prefix)) return;
  require_writable_prefix(installation);
  remove_other_links(installation.prefix, {});
  fs::remove(link_list_path(installation.prefix));
  fs::remove(installation.prefix / "version.txt");
  fs::remove(marker_path(installation.prefix.native()));
}

}  // namespace shim
