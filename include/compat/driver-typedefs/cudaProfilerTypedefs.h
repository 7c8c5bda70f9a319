/* The toolkit's cudaProfilerTypedefs.h, with the unversioned types that CUDA 13 removed. */
#ifndef NVCC_SHIM_CUDA_PROFILER_TYPEDEFS_H
#define NVCC_SHIM_CUDA_PROFILER_TYPEDEFS_H
#pragma GCC system_header

#include_next <cudaProfilerTypedefs.h>

#if CUDA_VERSION >= 13000 && CUDA_VERSION < 14000
typedef PFN_cuProfilerInitialize_v4000 PFN_cuProfilerInitialize;
typedef PFN_cuProfilerStart_v4000 PFN_cuProfilerStart;
typedef PFN_cuProfilerStop_v4000 PFN_cuProfilerStop;
#endif

#endif
