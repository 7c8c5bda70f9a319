// Headers whose text depends on a feature's parameters or on the machine. They are written on first use, and stay.
#pragma once

#include "nvcc_shim/compat/features.hpp"

namespace shim {

/// The header for the features `include`, `host-include` and `own-function`. Each part is read only by the files that
/// can, so it is safe before any file, C too. Nothing if none of them is on. Throws Error.
std::optional<Path> include_prelude(const Features& features);

/// A folder with a cudnn.h that includes the one in `directory`, and shows its version to what reads it as text.
/// Nothing if `directory` has no cuDNN from 8 on. Throws Error.
std::optional<Path> folder_with_cudnn_version(const Path& directory);

}  // namespace shim
