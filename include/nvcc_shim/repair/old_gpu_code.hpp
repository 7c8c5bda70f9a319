// Keeps the meaning of source that is compiled for another virtual architecture than the one that it asked for.
#pragma once

#include "nvcc_shim/cmdline/command_line.hpp"
#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// Whether the toolkit can have lock-step warps by lowering its PTX, and has no other way.
bool can_lower(const Facts& facts);

/// Marks the line as one to lower. Returns the virtual architecture that the toolkit's headers then see.
Arch ask_for_lowering(const Targets& request, const CommandLine& line, Change& change);

/// The virtual architecture that a line is marked to be lowered to, if any.
std::optional<int> lowering_level(const CommandLine& line);

/// Where the project's own lines would lose code by seeing `seen` in __CUDA_ARCH__, has them see what they asked for.
/// On a line for GPUs that the toolkit has dropped, also lets a string name a symbol, as it could in their day.
void keep_meaning(const Targets& request, Arch seen, const CommandLine& line, const Facts& facts, Change& change);

}  // namespace shim
