/* The toolkit's device_functions.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/device_functions.h")
#include "nvcc_shim_toolkit/device_functions.h"
#else
#include_next <device_functions.h>
#endif
