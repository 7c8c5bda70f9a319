// A view is a toolkit-shaped directory of symlinks whose bin/nvcc is the shim. All of these throw Error.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/views/installation.hpp"

namespace shim {

/// The path of the toolkit's view, whether or not it exists. Containers that share a home can have different releases
/// at one path, so a release gets a view of its own when the first one shows another. `wheels` is the
/// site-packages that the view joins, if any.
Path view_path(const Toolkit& toolkit, const Installation& installation, bool legacy, const Path& wheels = {});

/// Creates the toolkit's view, or checks all of it and mends it. A whole view that cannot be written serves as it is.
/// Safe while other processes do the same.
Path ensure_view(const Toolkit& toolkit, const Installation& installation, bool legacy, const Path& wheels = {});

/// The view that `fix` keeps for the project in `directory`. Its path stays when its toolkit changes.
Path project_view_path(const Path& directory);

/// Makes `view` show the toolkit, whichever it showed before. The caller sees to it that no build uses it meanwhile.
void fill_project_view(const Path& view, const Toolkit& toolkit, const Installation& installation, const Path& wheels);

/// The settings file that applies to every call through a project's view.
inline Path recipe_file_of(const Path& view) { return view / ".nvcc-shim-recipe"; }

/// Brings the view that the shim was called through, or the prefix's, up to date if it shows `toolkit` and can be
/// written. Returns whether its copy of the shim was replaced by a newer one.
bool refresh_own_view(const Toolkit& toolkit, const Installation& installation);

}  // namespace shim
