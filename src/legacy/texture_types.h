/* The toolkit's texture_types.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/texture_types.h")
#include "nvcc_shim_toolkit/texture_types.h"
#else
#include_next <texture_types.h>
#endif
