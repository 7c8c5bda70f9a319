#pragma once

#include "nvcc_shim/repair/arch_request.hpp"
#include "nvcc_shim/repair/change.hpp"

namespace shim {

/// Adds to `change` the edits that make the line build `targets`. Entries that need no change keep their spelling.
void write_targets(const Targets& targets, const ArchRequest& request, const CommandLine& line, Change& change);

/// The same for a line whose PTX is lowered. It loses its link-time optimisation, whose code becomes PTX only inside
/// the linker.
void write_lowered_targets(const Targets& targets, const ArchRequest& request, const CommandLine& line, Change& change);

}  // namespace shim
