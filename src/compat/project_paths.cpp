#include "nvcc_shim/compat/project_paths.hpp"

#include "nvcc_shim/os/data_files.hpp"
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
  const Path own = Path("includes") / stable_hash(text);
  // The name may start with ../, so the folder lies some levels down.
  const Path folder = own / "1/2/3/4";
  const Path header = (folder / name).lexically_normal();
  if (!is_within(header, own)) {
    throw Error(
        fmt::format("the feature header cannot supply {}\nhelp: name it as the #include does", in_quotes(name)));
  }
  make_directories(data_directory() / folder, 0755);
  write_data_file(header, text);
  return data_directory() / folder;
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

void make_source_links(const Features& features) {
  for (const auto& pair : features.parameters("source-link")) {
    const Path link = absolute_path(before(pair, "=")).lexically_normal();
    const Path file = absolute_path(after(pair, "="));
    if (!is_within(link, real_path(".")) || !path_exists(file) || !make_directories(link.parent_path(), 0777)) continue;
    std::error_code taken;
    std::filesystem::create_symlink(real_path(file).lexically_relative(real_path(link.parent_path())), link, taken);
  }
}

void make_output_folders(const Features& features, const Paths& outputs) {
  if (!features.has("output-folders")) return;
  for (const Path& output : outputs) make_directories(directory_of(output), 0777);
}

}  // namespace shim
