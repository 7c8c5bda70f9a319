// CUB's config.cuh, which every header of CUB includes, followed by the small names that CUB removed.
//
// They live in a namespace of their own, which cub takes in with a using-directive. So cub::NAME finds a restored name
// only where neither CUB nor the project declares one.
#pragma once
#pragma GCC system_header

#include_next <cub/config.cuh>

#if defined(CUB_VERSION) && CUB_VERSION >= 200600
#include "../nvcc_shim/cub_traits.h"
#endif

#if defined(CUB_VERSION) && CUB_VERSION >= 300000
#include "../nvcc_shim/cub_arithmetic.h"
#ifdef __CUDACC__
#include "../nvcc_shim/cub_instructions.h"
#endif
#endif
