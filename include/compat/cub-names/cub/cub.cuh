// CUB's umbrella header, with the iterators that it included before CUB 3.
#pragma once
#pragma GCC system_header

#include_next <cub/cub.cuh>

#if defined(CUB_VERSION) && CUB_VERSION >= 300000
#include "../nvcc_shim/cub_iterators.h"
#endif
