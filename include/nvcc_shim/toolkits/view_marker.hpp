#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shim {

/// The file that makes a directory a view. Later releases must go on reading it; unknown keys are ignored.
struct ViewMarker {
  /// The real nvcc that the view shows.
  std::string nvcc;
  /// The installed shim that the view's own is a copy of. Empty in the shim's prefix, which holds the original.
  std::string shim{};
  bool legacy = false;
  /// The state of the toolkit and the shim when the links were made.
  std::string stamp{};

  bool is_default() const { return shim.empty(); }
};

std::string marker_path(std::string_view view);
std::optional<ViewMarker> read_view_marker(const std::string& view);
bool write_view_marker(const std::string& view, const ViewMarker& marker);

}  // namespace shim
