/* The toolkit's cuda.h, with the old cuCtxCreate. Unlike the other namesakes it brings in no runtime, and in front of
 * a view it takes the next cuda.h of the include path, since projects give that name to headers of their own. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if __has_include("nvcc_shim_toolkit/cuda.h") && !__has_include_next("nvcc_shim_toolkit/cuda.h")
#include "nvcc_shim_toolkit/cuda.h"
#else
#include_next <cuda.h>
#endif

#if defined(cuCtxCreate) && CUDA_VERSION >= 13000 && !defined(__CUDACC_RTC__)
#include "nvcc_shim/old_context.h"
#endif
