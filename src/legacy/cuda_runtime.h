/* The toolkit's cuda_runtime.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/cuda_runtime.h")
#include "nvcc_shim_toolkit/cuda_runtime.h"
#else
#include_next <cuda_runtime.h>
#endif
