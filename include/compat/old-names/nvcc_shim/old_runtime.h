/* Names and signatures that the runtime lost before CUDA 13. */
#ifndef NVCC_SHIM_OLD_RUNTIME_H
#define NVCC_SHIM_OLD_RUNTIME_H

#if CUDART_VERSION >= 12000

/* A request to cudaChooseDevice in which nothing matters. */
static __inline__ struct cudaDeviceProp nvccShimAnyDevice(void) {
  struct cudaDeviceProp any;
  __builtin_memset(&any, 0, sizeof any);
  any.major = -1;
  any.minor = -1;
  return any;
}
#define cudaDevicePropDontCare nvccShimAnyDevice()

/* Where kernels cannot wait for their children the runtime refuses a depth for that, though any depth is then enough.
 */
static __inline__ cudaError_t nvccShimSetLimit(enum cudaLimit limit, size_t value) {
  const cudaError_t status = cudaDeviceSetLimit(limit, value);
  if (limit != cudaLimitDevRuntimeSyncDepth || status != cudaErrorUnsupportedLimit) return status;
  cudaGetLastError();
  return cudaSuccess;
}
#define cudaDeviceSetLimit nvccShimSetLimit

/* C++ has kept these two signatures as overloads. */
#ifndef __cplusplus
#define NVCC_SHIM_SIXTH(a, b, c, d, e, f, ...) f

static __inline__ cudaError_t nvccShimGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                                       cudaGraphNode_t* errorNode, char* log, size_t logSize) {
  if (errorNode) *errorNode = 0;
  if (log && logSize > 0) *log = 0;
  return cudaGraphInstantiate(executable, graph, 0);
}
#define cudaGraphInstantiate(...) \
  NVCC_SHIM_SIXTH(__VA_ARGS__, nvccShimGraphInstantiate, 4, cudaGraphInstantiate, 2)(__VA_ARGS__)

static __inline__ cudaError_t nvccShimGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                                      cudaGraphNode_t* errorNode,
                                                      enum cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
  if (errorNode) *errorNode = info.errorNode;
  if (result) *result = info.result;
  return status;
}
#define cudaGraphExecUpdate(...) \
  NVCC_SHIM_SIXTH(__VA_ARGS__, 5, nvccShimGraphExecUpdate, cudaGraphExecUpdate, 2)(__VA_ARGS__)
#endif

#endif

#if CUDART_VERSION >= 13000
#define cudaDevAttrCooperativeMultiDeviceLaunch ((enum cudaDeviceAttr)96)
#endif

/* Only from 12.4 does the runtime say where a kernel's parameters lie. */
#if CUDART_VERSION >= 12040
#include "old_launch.h"
#endif

#endif
