#include "nvcc_shim/views/view_contents.hpp"

#include "nvcc_shim/toolkits/c_library.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/views/shim_copy.hpp"
#include "nvcc_shim/views/view_layout.hpp"

namespace shim {
namespace {

constexpr std::string_view kVersionFile = "version.txt";
constexpr std::string_view kVersionLead = "CUDA Version ";

constexpr std::string_view kRuntimeWrapperFile = ".nvcc-shim-runtime.h";
constexpr std::string_view kRuntimeWrapper = R"(#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include "nvcc_shim_real/cuda_runtime.h"
)";

/// A toolkit that clashes with a newer glibc compiles only from system headers. The rule new-glibc makes its directory
/// a system one, but gcc does not know a directory of links for the same. So there, cuda_runtime.h says it itself.
void wrap_runtime_for_new_glibc(const Path& view, const Toolkit& toolkit, Links& links) {
  const auto runtime = links.find("include/cuda_runtime.h");
  const auto glibc = c_library_version();
  if (runtime == links.end() || !glibc || agrees_with_glibc(toolkit.version, *glibc)) return;
  place_text(view / kRuntimeWrapperFile, kRuntimeWrapper);
  runtime->second = Path("..") / kRuntimeWrapperFile;
  links["include/nvcc_shim_real"] = toolkit.include_dir;
}

/// Whether version.txt is absent, empty or as the shim writes it.
bool may_write_version_file(const Path& view) {
  const auto info = file_info(view / kVersionFile);
  return !info || info->size == 0 || release_shown_by(view);
}

}  // namespace

ViewMarker updated_marker(ViewMarker marker, const Toolkit& toolkit, const Installation& installation) {
  const Path store = store_directory();
  if (marker.store.empty()) marker.store = store;
  if (marker.store == store) marker.store_roots = added_library_roots(toolkit.version);

  // A directory changes when a library is added to it.
  std::string state = build_stamp(installation.shim());
  for (const Path* path : {&toolkit.nvcc, &toolkit.include_dir, &toolkit.library_dir}) {
    state += stamp_of(file_info(*path));
  }
  if (!marker.wheels.empty()) state += stamp_of(file_info(marker.wheels));
  for (const Path& root : marker.store_roots) state += stamp_of(file_info(root));
  marker.stamp = stable_hash(state);
  return marker;
}

Paths fill_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const ViewMarker& marker) {
  ViewContents contents{joined_roots(toolkit, marker.wheels, marker.store_roots), wheel_roots(marker.wheels, toolkit)};
  if (marker.legacy) contents.legacy_dir = installation.legacy_dir();
  // Once include is a directory, it may hold files of the user.
  contents.links_each_header = std::filesystem::is_directory(std::filesystem::symlink_status(view / "include"));

  Links links = view_links(toolkit, contents);
  // The legacy headers are system headers already.
  if (!marker.legacy) wrap_runtime_for_new_glibc(view, toolkit, links);
  if (!marker.is_default()) links["bin/nvcc-shim"] = marker.shim;
  Paths left_out = place_links(view, links);
  if (!marker.is_default()) copy_shim(marker.shim, view / "bin/nvcc");
  if (may_write_version_file(view)) {
    place_text(view / kVersionFile, fmt::format("{}{}\n", kVersionLead, toolkit.full_version));
  } else {
    left_out.emplace_back(kVersionFile);
  }
  if (read_view_marker(view) != marker && !write_view_marker(view, marker)) throw_write_failure();
  return left_out;
}

void empty_view(const Path& view) {
  place_links(view, {});
  if (may_write_version_file(view)) std::filesystem::remove(view / kVersionFile);
  std::filesystem::remove(view / kRuntimeWrapperFile);
  std::filesystem::remove(marker_path(view));
}

std::optional<std::string> release_shown_by(const Path& view) {
  const auto file = read_file(view / kVersionFile, 256);
  if (!file || !file->text.starts_with(kVersionLead)) return std::nullopt;
  const auto release = trim(after(file->text, kVersionLead));
  if (release.empty() || has_blank(release)) return std::nullopt;
  return std::string(release);
}

}  // namespace shim
