// CUB 3 removed this header.
#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/iterator/discard_output_iterator.cuh>)
#include_next <cub/iterator/discard_output_iterator.cuh>
#else
#include "../../nvcc_shim/cub_iterators.h"
#endif
