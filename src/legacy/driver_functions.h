/* The toolkit's driver_functions.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/driver_functions.h")
#include "nvcc_shim_toolkit/driver_functions.h"
#else
#include_next <driver_functions.h>
#endif
