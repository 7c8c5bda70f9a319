#pragma once

#include <optional>
#include <string>

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// The file that makes a directory a view. Later releases must go on reading it; unknown keys are ignored.
struct ViewMarker {
  /// The real nvcc that the view shows.
  Path nvcc;
  /// The installed shim that the view's own is a copy of. Empty in the shim's prefix, which holds the original.
  Path shim{};
  bool legacy = false;
  /// The site-packages whose NVIDIA wheels are joined to the toolkit. Empty if there is none.
  Path wheels{};
  /// The store that the view takes added libraries from, and the roots of those that it has.
  Path store{};
  Paths store_roots{};
  /// The state of the toolkit, the joined roots and the shim when the links were made.
  std::string stamp{};

  bool is_default() const { return shim.empty(); }
  bool operator==(const ViewMarker&) const = default;
};

Path marker_path(const Path& view);
std::optional<ViewMarker> read_view_marker(const Path& view);
bool write_view_marker(const Path& view, const ViewMarker& marker);

}  // namespace shim
