// What `fix` looks for apart from the errors in a build's output.
#pragma once

#include "nvcc_shim/diagnosis/findings.hpp"
#include "nvcc_shim/diagnosis/situation.hpp"
#include "nvcc_shim/launch/fix/products.hpp"
#include "nvcc_shim/launch/journal.hpp"

namespace shim {

/// What the machine shows before anything is built.
Findings check_before_build(const Situation& situation);

/// Faults further on in the source whose remedies would make every object until then out of date. Mending them early
/// saves compiling those twice.
Findings look_ahead(const Situation& situation);

/// What would still go wrong on the GPU after a build that succeeded.
Findings check_result(const Journal& journal, const Products& products, const Situation& situation);

}  // namespace shim
