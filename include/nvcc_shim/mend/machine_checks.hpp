#pragma once

#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// What is wrong with how the toolkit fits the GPUs and the driver, or that there is no toolkit.
Findings check_toolkit(const Situation& situation);

/// What is wrong with how the active PyTorch fits the toolkit and the GPUs.
Findings check_pytorch(const Situation& situation);

/// What would lead a build that does not use `run` past the shim, or to a mix of toolkits.
Findings check_environment(const Situation& situation);

}  // namespace shim
