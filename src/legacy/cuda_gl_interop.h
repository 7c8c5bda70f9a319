/* The toolkit's cuda_gl_interop.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/cuda_gl_interop.h")
#include "nvcc_shim_toolkit/cuda_gl_interop.h"
#else
#include_next <cuda_gl_interop.h>
#endif
