#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// The variables that pin the toolkit, the GPUs and the settings for every call of the shim in a build.
Variables pinned_settings(const Context& context, const Toolkit& toolkit);

/// The pinned settings, and the variables that lead build systems, g++ and the loader to the toolkit's view, which this
/// creates. Throws Error.
Variables build_environment(const Context& context, const Toolkit& toolkit);

}  // namespace shim
