#include "nvcc_shim/toolkits/view_marker.hpp"

#include "nvcc_shim/os/files.hpp"

namespace shim {

Path marker_path(const Path& view) { return view.native() + "/.nvcc-shim-view"; }

std::optional<ViewMarker> read_view_marker(const Path& view) {
  const auto file = read_file(marker_path(view), 65536);
  if (!file) return std::nullopt;
  ViewMarker marker;
  for (const auto line : split(file->text, "\n")) {
    const auto key = before(line, "=");
    const auto value = after(line, "=");
    if (key == "nvcc") marker.nvcc = value;
    if (key == "shim") marker.shim = value;
    if (key == "legacy") marker.legacy = value == "1";
    if (key == "wheels") marker.wheels = value;
    if (key == "store") marker.store = value;
    if (key == "store-root") marker.store_roots.emplace_back(value);
    if (key == "stamp") marker.stamp = value;
  }
  if (marker.nvcc.empty()) return std::nullopt;
  return marker;
}

bool write_view_marker(const Path& view, const ViewMarker& marker) {
  std::string text = fmt::format("format=1\nnvcc={}\nshim={}\nlegacy={:d}\nwheels={}\nstore={}\n", marker.nvcc,
                                 marker.shim, marker.legacy, marker.wheels, marker.store);
  for (const Path& root : marker.store_roots) text += fmt::format("store-root={}\n", root);
  text += fmt::format("stamp={}\n", marker.stamp);
  return replace_file(marker_path(view), text, 0644);
}

}  // namespace shim
