#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/views/installation.hpp"

// A view is a toolkit-shaped directory of symlinks whose bin/nvcc is the shim. All of these throw Error.

namespace shim {

/// Where views and their like are stored.
std::string data_directory();

/// The path of the view for an nvcc, whether or not it exists.
std::string view_path(const std::string& nvcc, const Installation& installation, bool legacy);

/// Creates the toolkit's view, or brings it up to date. Safe while other processes do the same.
std::string ensure_view(const Toolkit& toolkit, const Installation& installation, bool legacy);

/// Brings the view that the shim was called through, or the prefix's, up to date if it shows `toolkit` and can be
/// written. Returns whether its copy of the shim was replaced by a newer one.
bool refresh_own_view(const Toolkit& toolkit, const Installation& installation);

/// Makes the shim's own prefix a view of `toolkit`, or no view.
void set_default_view(const Toolkit& toolkit, const Installation& installation);
void clear_default_view(const Installation& installation);

}  // namespace shim
