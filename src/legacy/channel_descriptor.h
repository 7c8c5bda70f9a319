/* The toolkit's channel_descriptor.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/channel_descriptor.h")
#include "nvcc_shim_toolkit/channel_descriptor.h"
#else
#include_next <channel_descriptor.h>
#endif
