#include "nvcc_shim/launch/python_hooks.hpp"

#include <map>

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {

Variables python_hook_variables(const Features& features) {
  std::map<std::string, std::string> files;
  std::string identity;
  const auto add = [&](const std::string& name, const Path& original) {
    const std::string text = read_text(features.directory / original);
    if (!text.empty()) files[name] = text;
    identity += text;
  };
  for (const auto& entry : features.entries) {
    add(fmt::format("nvcc_shim_{}.py", replace_all_copy(entry, "-", "_")), Path(entry) / "hook.py");
  }
  if (files.empty()) return {};
  add("sitecustomize.py", "common/sitecustomize.py");

  // They are copies, since Python writes its cache beside them.
  const Path folder = Path("python-hooks") / stable_hash(identity);
  for (const auto& [name, text] : files) write_data_file(folder / name, text);
  const Path directory = data_directory() / folder;
  const auto is_of_hooks = [&](const Path& entry) { return is_within(entry, directory.parent_path()); };
  return {with_first("PYTHONPATH", {directory}, is_of_hooks)};
}

}  // namespace shim
