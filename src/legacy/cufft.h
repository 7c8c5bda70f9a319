/* The toolkit's cufft.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/cufft.h")
#include "nvcc_shim_toolkit/cufft.h"
#else
#include_next <cufft.h>
#endif
