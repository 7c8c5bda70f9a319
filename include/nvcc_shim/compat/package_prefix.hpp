#pragma once

#include "nvcc_shim/compat/features.hpp"

// The feature package:NAME shows a build one library or tool of the store.

namespace shim {

/// The folder of a package's root that a build sees. It has include/, lib/ and bin/, as any prefix does.
inline constexpr std::string_view kShownFolder = "shown";

/// Where the store keeps a library or tool that is no part of CUDA.
Path package_root(std::string_view name);

/// The prefix of each package that is turned on.
Paths package_prefixes(const Features& features);

}  // namespace shim
