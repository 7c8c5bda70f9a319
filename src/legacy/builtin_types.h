/* The toolkit's builtin_types.h, after the restored runtime: see cuda_runtime_api.h. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include "cuda_runtime_api.h"
#endif

#if __has_include("nvcc_shim_toolkit/builtin_types.h")
#include "nvcc_shim_toolkit/builtin_types.h"
#else
#include_next <builtin_types.h>
#endif

/* For nvcc's last pass, which reads the types without the functions. */
#include "nvcc_shim/end_fields.h"
