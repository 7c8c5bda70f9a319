/* The runtime functions and names that CUDA 13 removed. */
#ifndef NVCC_SHIM_REMOVED_FUNCTIONS_H
#define NVCC_SHIM_REMOVED_FUNCTIONS_H

/* A kernel object needs the runtime anyway, so it carries real symbols for callers that include no CUDA header.
 * Any other file must not come to need the runtime just by including one. */
#ifdef __CUDACC__
#define NVCC_SHIM_RESTORED __attribute__((weak, visibility("hidden")))
#else
#define NVCC_SHIM_RESTORED static __inline__
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Where the project renames one with -D, the definition would replace the runtime's function and call itself. */
#ifndef cudaThreadSynchronize
NVCC_SHIM_RESTORED cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
#endif
#ifndef cudaThreadExit
NVCC_SHIM_RESTORED cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#endif
#ifndef cudaThreadSetLimit
NVCC_SHIM_RESTORED cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
#endif
#ifndef cudaThreadGetLimit
NVCC_SHIM_RESTORED cudaError_t cudaThreadGetLimit(size_t* value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
#endif
#ifndef cudaThreadSetCacheConfig
NVCC_SHIM_RESTORED cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
#endif
#ifndef cudaThreadGetCacheConfig
NVCC_SHIM_RESTORED cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache* config) {
  return cudaDeviceGetCacheConfig(config);
}
#endif

/* These converted to float for GPUs without doubles, and have done nothing since compute capability 1.3. */
NVCC_SHIM_RESTORED cudaError_t cudaSetDoubleForDevice(double* value __attribute__((unused))) { return cudaSuccess; }
NVCC_SHIM_RESTORED cudaError_t cudaSetDoubleForHost(double* value __attribute__((unused))) { return cudaSuccess; }

#ifdef __cplusplus
}
#endif

/* The plain name now takes the arguments of each of these. */
#define cudaEventElapsedTime_v2 cudaEventElapsedTime
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties
#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependencies
#define cudaGraphNodeGetDependentNodes_v2 cudaGraphNodeGetDependentNodes
#define cudaGraphRemoveDependencies_v2 cudaGraphRemoveDependencies
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaSignalExternalSemaphoresAsync_v2 cudaSignalExternalSemaphoresAsync
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2 cudaStreamUpdateCaptureDependencies
#define cudaWaitExternalSemaphoresAsync_v2 cudaWaitExternalSemaphoresAsync

#define cudaDevAttrMaxTimelineSemaphoreInteropSupported cudaDevAttrTimelineSemaphoreInteropSupported

#endif
