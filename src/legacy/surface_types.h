/* The toolkit's surface_types.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/surface_types.h")
#include "nvcc_shim_toolkit/surface_types.h"
#else
#include_next <surface_types.h>
#endif
