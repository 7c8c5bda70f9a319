// `nvcc-shim use` makes the shim's own prefix a view. Both functions throw Error, and are safe beside each other.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/views/installation.hpp"

namespace shim {

/// Returns the files of the user, relative to the prefix, that stay where the toolkit's would go.
Paths set_default_view(const Toolkit& toolkit, const Installation& installation);

void clear_default_view(const Installation& installation);

}  // namespace shim
