/* The toolkit's cublas_v2.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/cublas_v2.h")
#include "nvcc_shim_toolkit/cublas_v2.h"
#else
#include_next <cublas_v2.h>
#endif
