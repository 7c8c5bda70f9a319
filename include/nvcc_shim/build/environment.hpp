#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// The variables that pin the toolkit, the GPUs and the settings for every call of the shim in a build.
Variables pinned_settings(const Context& context, const Toolkit& toolkit);

/// The path of the view that `build_environment` will use. Nothing is created. `toolkit.nvcc` may be another path to
/// the toolkit's nvcc than the one it was found at. Throws Error.
Path view_for(const Context& context, const Toolkit& toolkit);

/// Whether a header or library, such as cublas_v2.h or libcublas.so, is in the toolkit or in a root that is joined
/// to it.
bool provides(const Context& context, const Toolkit& toolkit, std::string_view file);

/// The pinned settings, and the variables that lead build systems, g++ and the loader to the toolkit's view, which this
/// creates. Throws Error.
Variables build_environment(const Context& context, const Toolkit& toolkit);

}  // namespace shim
