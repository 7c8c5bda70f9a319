#pragma once

#include "nvcc_shim/compat/features.hpp"

namespace shim {

/// A header that includes those that the features `include` and `host-include` name, each only in the files that can
/// read it. So it is safe before any file, C too. It is written on first use. Nothing if neither feature is on. Throws
/// Error.
std::optional<Path> include_prelude(const Features& features);

}  // namespace shim
