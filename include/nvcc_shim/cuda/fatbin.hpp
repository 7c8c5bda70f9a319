#pragma once

#include "nvcc_shim/cuda/arch.hpp"

namespace shim {

/// The machine code and PTX that an object, library or program embeds. The virtual architecture of machine code is not
/// recorded there, so each target names its own.
Targets targets_in_binary(std::string_view bytes);

}  // namespace shim
