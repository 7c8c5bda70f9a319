#pragma once

#include "nvcc_shim/app/plan.hpp"

// CMake learns about a compiler from the output of two calls. These are the only ones whose output the shim touches.

namespace shim {

/// `nvcc -v __cmake_determine_cuda`, from whose first TOP= line CMake takes the toolkit's root.
bool is_root_probe(const Plan& plan);

/// A call whose standard error CMake searches for architectures, so that the shim must keep quiet.
bool is_cmake_probe(const Plan& plan);

/// Whether CMake 3.18 to 3.22 would compare the repaired architectures with those it asked for, and give up.
bool needs_masked_architectures(const Plan& plan);

/// Runs the plan with the text hidden that CMake would compare. Returns nvcc's status.
int run_with_masked_architectures(const Plan& plan);

}  // namespace shim
