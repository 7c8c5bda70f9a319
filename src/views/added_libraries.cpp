#include "nvcc_shim/views/added_libraries.hpp"

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/views/view_layout.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// Brings `tree` up to date with the store. If it cannot be written, the links that it has still serve.
void refresh_additions(const Path& tree, const Toolkit& toolkit, const Paths& store_roots) {
  std::string stamp = stamp_of(file_info(toolkit.include_dir)) + stamp_of(file_info(toolkit.library_dir));
  for (const Path& root : store_roots) stamp += stamp_of(file_info(root));
  const Path stamp_file = tree / ".nvcc-shim-stamp";
  if (read_text(stamp_file) == stamp || !make_directories(tree, 0755)) return;
  try {
    const TreeLock lock(tree);
    place_links(tree, added_links(toolkit, conda_roots(store_roots)));
    place_text(stamp_file, stamp);
  } catch (const std::filesystem::filesystem_error&) {
    return;
  }
}

AddedLibraries additions_in(const Path& tree) {
  AddedLibraries added;
  if (directory_exists(tree / kAddedHeaders)) added.include_dirs.push_back(tree / kAddedHeaders);
  if (directory_exists(tree / kAddedLibraries)) added.library_dirs.push_back(tree / kAddedLibraries);
  return added;
}

}  // namespace

AddedLibraries added_libraries(const Toolkit& toolkit, const Installation& installation) {
  if (!installation.view.empty()) {
    if (!path_exists(installation.view.native() + "/added")) return {};
    return additions_in(installation.view);
  }
  const Paths store_roots = added_library_roots(toolkit.version);
  if (store_roots.empty()) return {};
  // Programs keep a run path into this tree.
  const auto name =
      fmt::format("cuda-{}-{}", to_string(toolkit.version), stable_hash(toolkit.nvcc.native()).substr(0, 10));
  const Path tree = data_directory() / "additions" / name;
  refresh_additions(tree, toolkit, store_roots);
  return additions_in(tree);
}

}  // namespace shim
