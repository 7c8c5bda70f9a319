/* CUDA 12's cuCtxCreate, beside the new one. The driver's other changed functions get no such overload: libraries
 * that load them at run time take their types with decltype, which an overload breaks. */
#ifndef NVCC_SHIM_OLD_CONTEXT_H
#define NVCC_SHIM_OLD_CONTEXT_H

#ifdef __cplusplus

extern "C++" {
static __inline__ CUresult cuCtxCreate(CUcontext* context, unsigned int flags, CUdevice device) {
  return cuCtxCreate(context, (CUctxCreateParams*)0, flags, device);
}
}

#else

#include "count_arguments.h"

static __inline__ CUresult nvccShimOld_cuCtxCreate(CUcontext* context, unsigned int flags, CUdevice device) {
  return cuCtxCreate(context, (CUctxCreateParams*)0, flags, device);
}

/* The toolkit's cuCtxCreate is a macro for this name. */
#define cuCtxCreate_v4(...) NVCC_SHIM_CHOOSE(3, nvccShimOld_cuCtxCreate, cuCtxCreate_v4, __VA_ARGS__)

#endif

#endif
