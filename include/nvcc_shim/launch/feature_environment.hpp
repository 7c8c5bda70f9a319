#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// Whether any of the features must reach the files that a build gives to gcc, g++ or clang itself.
bool reaches_host_compiler(const Words& features);

/// The variables through which the features and the `jobs` setting reach the parts of a build that do not call nvcc.
/// They build on the present environment, which must be that of `build_environment` already. Throws Error.
Variables feature_environment(const Context& context);

}  // namespace shim
