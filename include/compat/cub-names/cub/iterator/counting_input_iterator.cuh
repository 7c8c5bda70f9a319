// CUB 3 removed this header.
#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/iterator/counting_input_iterator.cuh>)
#include_next <cub/iterator/counting_input_iterator.cuh>
#else
#include "../../nvcc_shim/cub_iterators.h"
#endif
