// Fills one view, wherever it is.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/views/installation.hpp"

namespace shim {

/// `marker` with the store's present libraries and the present stamp. It differs from the stored one when the view is
/// out of date. A call that sees another store, as under a cleared environment, leaves the view the roots that it has.
ViewMarker updated_marker(ViewMarker marker, const Toolkit& toolkit, const Installation& installation);

/// Makes `view` what an updated `marker` describes, and writes nothing if it is that already. Each step is atomic, so
/// a build that uses the view meanwhile goes on. The caller holds a TreeLock. Returns the links that files of the user
/// are in the way of. Throws std::filesystem::filesystem_error.
Paths fill_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const ViewMarker& marker);

/// Removes all that `fill_view` made but the list of links.
void empty_view(const Path& view);

/// The full version of the toolkit that `view` was last filled from, if it says.
std::optional<std::string> release_shown_by(const Path& view);

}  // namespace shim
