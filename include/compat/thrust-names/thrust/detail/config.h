// Thrust's config.h, which every header of Thrust includes, followed by the function objects that Thrust 3 removed.
//
// They live in a namespace of their own, which thrust takes in with a using-directive. So thrust::NAME finds a restored
// name only where neither Thrust nor the project declares one.
#pragma once
#pragma GCC system_header

#include_next <thrust/detail/config.h>

#if defined(THRUST_VERSION) && THRUST_VERSION >= 300000
#include "../../nvcc_shim/thrust_functional.h"
#endif
