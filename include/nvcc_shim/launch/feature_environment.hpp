#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// The variables through which the features and the `jobs` setting reach the parts of a build that do not call nvcc.
/// They build on the present environment, which must be that of `build_environment` already. Throws Error.
Variables feature_environment(const Context& context);

}  // namespace shim
