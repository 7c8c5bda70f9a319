#include "nvcc_shim/compat/project_paths.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// A relative path starts at the project's top, and a compiler may run anywhere below that.
Path from_project(const Path& path) {
  for (Path top = real_path("."); top.has_relative_path(); top = top.parent_path()) {
    if (path_exists(top / path)) return top / path;
  }
  return absolute_path(path);
}

/// Returns a folder in which the header `name` includes `file`.
Path forward_header(std::string_view name, const Path& file) {
  const std::string text = fmt::format("#include \"{}\"\n", file);
  const Path own = Path(xdg_directory("XDG_DATA_HOME", ".local/share")) / "includes" / stable_hash(text);
  // The name may start with ../, so the folder lies some levels down.
  Path folder = own / "1/2/3/4";
  const Path header = (folder / name).lexically_normal();
  if (own.is_absolute() && is_within(header, own)) {
    if (path_exists(header)) return folder;
    const bool has_folders = make_directories(folder, 0755) && make_directories(header.parent_path(), 0755);
    if (has_folders && replace_file(header, text, 0644)) return folder;
  }
  throw Error(fmt::format("cannot write {} for the feature header\nhelp: check its name, and that {} is writable",
                          in_quotes(name), in_quotes(own.parent_path())));
}

}  // namespace

Paths last_include_dirs(const Features& features) {
  Paths folders;
  for (const auto& folder : features.parameters("include-dir")) folders.push_back(from_project(folder));
  for (const auto& pair : features.parameters("header")) {
    folders.push_back(forward_header(before(pair, "="), from_project(after(pair, "="))));
  }
  return folders;
}

void make_output_folders(const Features& features, const Paths& outputs) {
  if (!features.has("output-folders")) return;
  for (const Path& output : outputs) make_directories(directory_of(output), 0777);
}

}  // namespace shim
