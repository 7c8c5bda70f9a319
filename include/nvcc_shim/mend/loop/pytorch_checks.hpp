// What `fix` looks at before and after a build that Python runs.
#pragma once

#include "nvcc_shim/mend/loop/attempt.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// Notes whose remedies keep such a build from going wrong without an error.
Findings prepare_for_pytorch(const Situation& situation);

/// For an attempt that ended well.
Findings check_pytorch_build(const Attempt& attempt, const Products& products, const Situation& situation);

}  // namespace shim
