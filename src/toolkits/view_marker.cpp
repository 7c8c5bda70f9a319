#include "nvcc_shim/toolkits/view_marker.hpp"

#include "nvcc_shim/os/files.hpp"

namespace shim {

std::string marker_path(std::string_view view) { return fmt::format("{}/.nvcc-shim-view", view); }

std::optional<ViewMarker> read_view_marker(const std::string& view) {
  const auto file = read_file(marker_path(view), 65536);
  if (!file) return std::nullopt;
  ViewMarker marker;
  for (const auto line : split(file->text, "\n")) {
    const auto key = before(line, "=");
    const auto value = after(line, "=");
    if (key == "nvcc") marker.nvcc = value;
    if (key == "shim") marker.shim = value;
    if (key == "legacy") marker.legacy = value == "1";
    if (key == "stamp") marker.stamp = value;
  }
  return marker.nvcc.empty() ? std::nullopt : std::optional(marker);
}

bool write_view_marker(const std::string& view, const ViewMarker& marker) {
  return replace_file(marker_path(view),
                      fmt::format("format=1\nnvcc={}\nshim={}\nlegacy={}\nstamp={}\n", marker.nvcc, marker.shim,
                                  marker.legacy ? "1" : "0", marker.stamp),
                      0644);
}

}  // namespace shim
