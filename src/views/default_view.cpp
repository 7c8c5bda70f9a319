#include "nvcc_shim/views/default_view.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/link_tree.hpp"
#include "nvcc_shim/views/view_contents.hpp"

namespace shim {
namespace {

/// The first entry of the prefix that is no part of the shim's installation.
std::optional<Path> foreign_entry(const Path& prefix) {
  for (const auto& name : names_in(prefix)) {
    if (!is_one_of(name, {"nvcc", "bin", "share", "etc", "pip"}) && !contains(name, ".nvcc-shim-")) return name;
  }
  for (const auto& name : names_in(prefix / "bin")) {
    if (!is_one_of(name, {"nvcc", "nvcc-shim"})) return Path("bin") / name;
  }
  return std::nullopt;
}

bool has_been_a_view(const Path& prefix) {
  return path_exists(marker_path(prefix)) || path_exists(link_list_path(prefix));
}

void require_own_prefix(const Path& prefix) {
  const Path home = env("HOME");
  const bool is_common = has(Paths{"/", "/usr", "/usr/local", "/opt", home, home / ".local"}, prefix);
  const auto entry = foreign_entry(prefix);
  if (!is_common && (!entry || has_been_a_view(prefix))) return;
  const std::string evidence = is_common ? "" : fmt::format(" (it holds {})", in_quotes(*entry));
  throw Error(
      fmt::format("{} is shared with other software{}, so it cannot show a toolkit\nhelp: use `nvcc-shim run`, or "
                  "install the shim in a directory of its own, such as /opt/nvcc-shim",
                  in_quotes(prefix), evidence));
}

void require_writable_prefix(const Path& prefix) {
  if (is_writable(prefix)) return;
  throw Error(fmt::format(
      "cannot write to {}\nhelp: run this with sudo, or use `nvcc-shim run` or `nvcc-shim env`, which need no rights",
      in_quotes(prefix)));
}

[[noreturn]] void fail_to_change(const Path& prefix, const std::filesystem::filesystem_error& error) {
  throw Error(fmt::format("cannot change the links in {}: {}\nhelp: mend that and run this again", in_quotes(prefix),
                          error.code().message()));
}

}  // namespace

Paths set_default_view(const Toolkit& toolkit, const Installation& installation) {
  const Path& prefix = installation.prefix;
  const TreeLock lock(prefix);
  require_own_prefix(prefix);
  require_writable_prefix(prefix);
  try {
    return fill_view(prefix, toolkit, installation, updated_marker({toolkit.nvcc}, toolkit, installation));
  } catch (const std::filesystem::filesystem_error& error) {
    fail_to_change(prefix, error);
  }
}

void clear_default_view(const Installation& installation) {
  const Path& prefix = installation.prefix;
  const TreeLock lock(prefix);
  if (!has_been_a_view(prefix)) return;
  require_writable_prefix(prefix);
  try {
    empty_view(prefix);
    // While files of the user remain, the empty list tells the next `use` that the prefix is the shim's.
    if (!foreign_entry(prefix)) std::filesystem::remove(link_list_path(prefix));
  } catch (const std::filesystem::filesystem_error& error) {
    fail_to_change(prefix, error);
  }
}

}  // namespace shim
