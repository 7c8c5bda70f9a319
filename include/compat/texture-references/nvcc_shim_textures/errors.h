/* Makes the errors of references visible to cudaGetLastError. The runtime has no call that sets its last error, so it
 * is made to fail with cudaErrorInvalidSymbol, and the two functions that report that error put ours in its place.
 * Code that was built without these headers sees the failure too, as cudaErrorInvalidSymbol. */
#ifndef NVCC_SHIM_TEXTURE_ERRORS_H
#define NVCC_SHIM_TEXTURE_ERRORS_H

#include "../../common/registry.h"

#ifdef __cplusplus
extern "C" {
#endif

NVCC_SHIM_ONE_PER_PROGRAM __thread cudaError_t nvccShimLastError1;

/* The runtime's own, whatever symbol-names has done to the name. */
cudaError_t nvccShimRuntimeSymbolSize(size_t* size, const void* symbol) __asm__("cudaGetSymbolSize")
    __attribute__((visibility("default")));

/* Returns `status`, and makes a failure this thread's last error. A runtime that cannot work has the last word. */
static __inline__ cudaError_t nvccShimReport(cudaError_t status) {
  size_t size;
  cudaError_t provoked;
  if (status == cudaSuccess) return status;
  provoked = nvccShimRuntimeSymbolSize(&size, &nvccShimThisFile);
  if (provoked != cudaErrorInvalidSymbol) return provoked;
  nvccShimLastError1 = status;
  return status;
}

/* Device code has functions of these names too, and keeps them. */
#ifndef __CUDA_ARCH__

static __inline__ __host__ __device__ cudaError_t nvccShimPeekAtLastError(void) {
  const cudaError_t status = cudaPeekAtLastError();
  if (status == cudaErrorInvalidSymbol && nvccShimLastError1 != cudaSuccess) return nvccShimLastError1;
  return status;
}

static __inline__ __host__ __device__ cudaError_t nvccShimGetLastError(void) {
  const cudaError_t status = nvccShimPeekAtLastError();
  cudaGetLastError();
  nvccShimLastError1 = cudaSuccess;
  return status;
}

#define cudaPeekAtLastError nvccShimPeekAtLastError
#define cudaGetLastError nvccShimGetLastError

#endif

#ifdef __cplusplus
}
#endif

#endif
