/* The toolkit's vector_functions.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/vector_functions.h")
#include "nvcc_shim_toolkit/vector_functions.h"
#else
#include_next <vector_functions.h>
#endif
