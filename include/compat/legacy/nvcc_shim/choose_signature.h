/* For C, macros that choose between a function of old_signatures.h and the toolkit's. */
#ifndef NVCC_SHIM_CHOOSE_SIGNATURE_H
#define NVCC_SHIM_CHOOSE_SIGNATURE_H

#include "count_arguments.h"

#define NVCC_SHIM_CALL(name, oldCount, ...) NVCC_SHIM_CHOOSE(oldCount, nvccShimOld_##name, name, __VA_ARGS__)
#define NVCC_SHIM_CALL_ON_STREAM(name, oldCount, ...) \
  NVCC_SHIM_CHOOSE(oldCount, nvccShimOld_##name, __CUDART_API_PTSZ(name), __VA_ARGS__)

#define cudaGraphAddNode(...) NVCC_SHIM_CALL(cudaGraphAddNode, 5, __VA_ARGS__)
#define cudaGraphAddDependencies(...) NVCC_SHIM_CALL(cudaGraphAddDependencies, 4, __VA_ARGS__)
#define cudaGraphRemoveDependencies(...) NVCC_SHIM_CALL(cudaGraphRemoveDependencies, 4, __VA_ARGS__)
#define cudaGraphGetEdges(...) NVCC_SHIM_CALL(cudaGraphGetEdges, 4, __VA_ARGS__)
#define cudaGraphNodeGetDependencies(...) NVCC_SHIM_CALL(cudaGraphNodeGetDependencies, 3, __VA_ARGS__)
#define cudaGraphNodeGetDependentNodes(...) NVCC_SHIM_CALL(cudaGraphNodeGetDependentNodes, 3, __VA_ARGS__)

/* With a per-thread default stream the toolkit renames these by macros of its own; __CUDART_API_PTSZ does the same. */
#undef cudaMemPrefetchAsync
#undef cudaMemcpyBatchAsync
#undef cudaMemcpy3DBatchAsync
#undef cudaStreamGetCaptureInfo
#undef cudaStreamUpdateCaptureDependencies
#define cudaMemPrefetchAsync(...) NVCC_SHIM_CALL_ON_STREAM(cudaMemPrefetchAsync, 4, __VA_ARGS__)
#define cudaMemcpyBatchAsync(...) NVCC_SHIM_CALL_ON_STREAM(cudaMemcpyBatchAsync, 9, __VA_ARGS__)
#define cudaMemcpy3DBatchAsync(...) NVCC_SHIM_CALL_ON_STREAM(cudaMemcpy3DBatchAsync, 5, __VA_ARGS__)
#define cudaStreamGetCaptureInfo(...) NVCC_SHIM_CALL_ON_STREAM(cudaStreamGetCaptureInfo, 6, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies(...) \
  NVCC_SHIM_CALL_ON_STREAM(cudaStreamUpdateCaptureDependencies, 4, __VA_ARGS__)

/* Both signatures have four parameters. The last is variadic here because a compound literal holds commas. */
#define NVCC_SHIM_IS_LOCATION(...) __builtin_types_compatible_p(__typeof__(__VA_ARGS__), struct cudaMemLocation)
#define cudaMemAdvise(pointer, count, advice, ...)                                                     \
  __builtin_choose_expr(NVCC_SHIM_IS_LOCATION(__VA_ARGS__), cudaMemAdvise, nvccShimOld_cudaMemAdvise)( \
      pointer, count, advice, __VA_ARGS__)

#endif
