/* The toolkit's cudaTypedefs.h, with the unversioned types that CUDA 13 removed. Each points to the function that
 * this toolkit's cuda.h declares, so a call in the style of an older signature fails to compile. */
#ifndef NVCC_SHIM_CUDA_TYPEDEFS_H
#define NVCC_SHIM_CUDA_TYPEDEFS_H
#pragma GCC system_header

#include_next <cudaTypedefs.h>

#if CUDA_VERSION >= 13000 && CUDA_VERSION < 14000
#pragma push_macro("X")
#undef X
#define X(name) typedef __typeof__(&cu##name) PFN_cu##name;
#include "nvcc_shim/driver_functions.inc"
#pragma pop_macro("X")

/* The legacy headers overload this function, so its type cannot be taken. */
typedef PFN_cuCtxCreate_v12050 PFN_cuCtxCreate;

/* These names select one form of a function. */
typedef PFN_cuMemAdvise_v12020 PFN_cuMemAdvise_v2;
typedef PFN_cuMemPrefetchAsync_v12020 PFN_cuMemPrefetchAsync_v2;
typedef PFN_cuStreamGetCaptureInfo_v11030 PFN_cuStreamGetCaptureInfo_v2;
typedef PFN_cuStreamGetCaptureInfo_v12030 PFN_cuStreamGetCaptureInfo_v3;
typedef PFN_cuStreamUpdateCaptureDependencies_v12030 PFN_cuStreamUpdateCaptureDependencies_v2;
typedef PFN_cuEventElapsedTime_v12080 PFN_cuEventElapsedTime_v2;
typedef PFN_cuStreamWaitValue32_v11070 PFN_cuStreamWaitValue32_v2;
typedef PFN_cuStreamWaitValue64_v11070 PFN_cuStreamWaitValue64_v2;
typedef PFN_cuStreamWriteValue32_v11070 PFN_cuStreamWriteValue32_v2;
typedef PFN_cuStreamWriteValue64_v11070 PFN_cuStreamWriteValue64_v2;
typedef PFN_cuStreamBatchMemOp_v11070 PFN_cuStreamBatchMemOp_v2;
typedef PFN_cuStreamGetCtx_v12050 PFN_cuStreamGetCtx_v2;
#endif

#endif
