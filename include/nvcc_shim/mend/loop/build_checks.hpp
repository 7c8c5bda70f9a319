// What `fix` looks for in a build as a whole.
#pragma once

#include "nvcc_shim/mend/loop/attempt.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// What the machine and the project show before anything is built.
Findings check_before_build(const Situation& situation);

/// What an attempt that failed shows, or one in which a compile failed although the command ended well.
Findings diagnose_attempt(const Attempt& attempt, const Situation& situation);

/// A finding to act on before the `findings` of a failed link, if its objects from an earlier build may be the cause.
std::optional<Finding> blame_objects_from_before(const Findings& findings, const Attempt& attempt,
                                                 const Products& products, const Situation& situation);

/// What is wrong with a build whose command ended well, apart from the faults of single products.
Findings check_whole_build(const Attempt& attempt, const Products& products, const Situation& situation);

}  // namespace shim
