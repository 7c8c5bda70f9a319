#include "nvcc_shim/launch/python_hooks.hpp"

#include <map>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {

Variables python_hook_variables(const Features& features) {
  std::map<std::string, std::string> files;
  std::string identity;
  const auto add = [&](const std::string& name, const Path& original) {
    const auto file = read_file(features.directory / original, size_t{1} << 20);
    if (!file) return;
    files[name] = file->text;
    identity += file->text;
  };
  for (const auto& entry : features.entries) {
    add(fmt::format("nvcc_shim_{}.py", replace_all_copy(entry, "-", "_")), Path(entry) / "hook.py");
  }
  if (files.empty()) return {};
  add("sitecustomize.py", "common/sitecustomize.py");

  // They are copies, since Python writes its cache beside them.
  const Path all_hooks = Path(data_directory()) / "python-hooks";
  const Path directory = all_hooks / stable_hash(identity);
  for (const auto& [name, text] : files) {
    if (path_exists(directory / name)) continue;
    if (make_directories(directory, 0755) && replace_file(directory / name, text, 0644)) continue;
    throw Error(fmt::format("cannot write {}: {}\nhelp: set XDG_DATA_HOME to a writable directory",
                            in_quotes(directory / name), last_system_error()));
  }
  Words path = entries_of_list(env("PYTHONPATH"));
  std::erase_if(path, [&](const std::string& entry) { return is_within(entry, all_hooks); });
  path.insert(path.begin(), directory);
  return {{"PYTHONPATH", list_of_entries(path)}};
}

}  // namespace shim
