/* The toolkit's cuda.h, with CUDA 11's form of the functions that CUDA 12 changed. The driver still has each. */
#pragma GCC system_header
#include_next <cuda.h>

#if defined(__cuda_cuda_h__) && CUDA_VERSION >= 12000 && !defined(NVCC_SHIM_DRIVER_API_11)
#define NVCC_SHIM_DRIVER_API_11

#undef cuGraphExecUpdate
#undef cuGraphInstantiate
#define cuGraphInstantiate cuGraphInstantiate_v2

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuGraphExecUpdate(CUgraphExec, CUgraph, CUgraphNode* errorNode, CUgraphExecUpdateResult*);
CUresult cuGraphInstantiate(CUgraphExec*, CUgraph, CUgraphNode* errorNode, char* log, size_t logSize);

/* The toolkit's form of it knows about a per-thread default stream. */
static __inline__ CUresult nvccShimGetProcAddress(const char* name, void** function, int version, cuuint64_t flags) {
  const CUresult result = cuGetProcAddress(name, function, version, flags, 0);
  return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}
#undef cuGetProcAddress
#define cuGetProcAddress nvccShimGetProcAddress

#ifdef __cplusplus
}
#endif

#endif
