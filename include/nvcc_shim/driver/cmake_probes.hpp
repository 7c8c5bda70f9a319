#pragma once

#include "nvcc_shim/driver/plan.hpp"

// CMake learns about a compiler from the output of two calls. These are the only ones whose output the shim touches.

namespace shim {

/// A call whose standard error CMake searches for architectures, so that the shim must keep quiet.
bool is_cmake_probe(const Plan& plan);

/// If the call is a probe, has it name the view where the real toolkit would not serve CMake. Call it just before nvcc.
void lead_cmake_to_view(const Context& context, const Plan& plan);

/// Whether CMake 3.18 to 3.22 would compare the repaired architectures with those it asked for, and give up.
bool needs_masked_architectures(const Plan& plan);

/// Runs the plan with the text hidden that CMake would compare. Returns nvcc's status.
int run_with_masked_architectures(const Plan& plan);

}  // namespace shim
