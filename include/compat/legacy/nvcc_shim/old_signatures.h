/* CUDA 12's signatures of the functions that CUDA 13 changed, beside the new ones: overloads in C++, and in C
 * functions named nvccShimOld_NAME that a macro chooses by the arguments of the call. */
#ifndef NVCC_SHIM_OLD_SIGNATURES_H
#define NVCC_SHIM_OLD_SIGNATURES_H

#ifdef __cplusplus
#define NVCC_SHIM_OLD(name) name
#define NVCC_SHIM_DEFAULT(value) = value
extern "C++" { /* Old projects include the runtime inside extern "C". */
#else
#define NVCC_SHIM_OLD(name) nvccShimOld_##name
#define NVCC_SHIM_DEFAULT(value)
#endif

static __inline__ struct cudaMemLocation nvccShimLocationOf(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device == cudaCpuDeviceId ? 0 : device;
  return location;
}

/* The runtime no longer says which copy of a batch failed. SIZE_MAX was its answer for "no particular one". */
static __inline__ cudaError_t nvccShimReportBatch(cudaError_t status, size_t* failIdx) {
  if (status != cudaSuccess && failIdx) *failIdx = (size_t)-1;
  return status;
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemPrefetchAsync)(const void* pointer, size_t count, int device,
                                                                  cudaStream_t stream NVCC_SHIM_DEFAULT(0)) {
  return cudaMemPrefetchAsync(pointer, count, nvccShimLocationOf(device), 0, stream);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemAdvise)(const void* pointer, size_t count,
                                                           enum cudaMemoryAdvise advice, int device) {
  /* Callers pass any number with these, and it must not become an invalid location. */
  const int ignoresDevice = advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly ||
                            advice == cudaMemAdviseUnsetPreferredLocation;
  return cudaMemAdvise(pointer, count, advice, nvccShimLocationOf(ignoresDevice ? cudaCpuDeviceId : device));
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemcpyBatchAsync)(void** dsts, void** srcs, size_t* sizes, size_t count,
                                                                  struct cudaMemcpyAttributes* attrs, size_t* attrsIdxs,
                                                                  size_t numAttrs, size_t* failIdx,
                                                                  cudaStream_t stream) {
  return nvccShimReportBatch(
      cudaMemcpyBatchAsync(dsts, (const void* const*)srcs, sizes, count, attrs, attrsIdxs, numAttrs, stream), failIdx);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemcpy3DBatchAsync)(size_t count, struct cudaMemcpy3DBatchOp* copies,
                                                                    size_t* failIdx, unsigned long long flags,
                                                                    cudaStream_t stream) {
  return nvccShimReportBatch(cudaMemcpy3DBatchAsync(count, copies, flags, stream), failIdx);
}

/* The rest gained a parameter for edge data, where null means the default edges of before. */

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphAddNode)(cudaGraphNode_t* node, cudaGraph_t graph,
                                                              const cudaGraphNode_t* dependencies, size_t count,
                                                              struct cudaGraphNodeParams* params) {
  return cudaGraphAddNode(node, graph, dependencies, NULL, count, params);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphAddDependencies)(cudaGraph_t graph, const cudaGraphNode_t* from,
                                                                      const cudaGraphNode_t* to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, NULL, count);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphRemoveDependencies)(cudaGraph_t graph, const cudaGraphNode_t* from,
                                                                         const cudaGraphNode_t* to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, NULL, count);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t* from,
                                                               cudaGraphNode_t* to, size_t* count) {
  return cudaGraphGetEdges(graph, from, to, NULL, count);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphNodeGetDependencies)(cudaGraphNode_t node,
                                                                          cudaGraphNode_t* dependencies,
                                                                          size_t* count) {
  return cudaGraphNodeGetDependencies(node, dependencies, NULL, count);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaGraphNodeGetDependentNodes)(cudaGraphNode_t node,
                                                                            cudaGraphNode_t* dependents,
                                                                            size_t* count) {
  return cudaGraphNodeGetDependentNodes(node, dependents, NULL, count);
}

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaStreamUpdateCaptureDependencies)(
    cudaStream_t stream, cudaGraphNode_t* dependencies, size_t count, unsigned int flags NVCC_SHIM_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies(stream, dependencies, NULL, count, flags);
}

#ifdef __cplusplus

/* A template, so that a null sixth argument, which means the same to both signatures, is not ambiguous. */
template <typename Count>
static __inline__ cudaError_t NVCC_SHIM_OLD(cudaStreamGetCaptureInfo)(cudaStream_t stream,
                                                                      cudaStreamCaptureStatus* status,
                                                                      unsigned long long* id, cudaGraph_t* graph,
                                                                      const cudaGraphNode_t** dependencies,
                                                                      Count* count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, count);
}

template <typename To, typename From>
static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemcpyBatchAsync)(To** dsts, From** srcs, size_t* sizes, size_t count,
                                                                  cudaMemcpyAttributes* attrs, size_t* attrsIdxs,
                                                                  size_t numAttrs, size_t* failIdx,
                                                                  cudaStream_t stream) {
  return cudaMemcpyBatchAsync((void**)dsts, (void**)srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, stream);
}

template <typename To, typename From>
static __inline__ cudaError_t NVCC_SHIM_OLD(cudaMemcpyBatchAsync)(To** dsts, From** srcs, size_t* sizes, size_t count,
                                                                  cudaMemcpyAttributes attr, size_t* failIdx,
                                                                  cudaStream_t stream) {
  size_t firstCopy = 0;
  return cudaMemcpyBatchAsync(dsts, srcs, sizes, count, &attr, &firstCopy, 1, failIdx, stream);
}

} /* extern "C++" */

#else

static __inline__ cudaError_t NVCC_SHIM_OLD(cudaStreamGetCaptureInfo)(cudaStream_t stream,
                                                                      enum cudaStreamCaptureStatus* status,
                                                                      unsigned long long* id, cudaGraph_t* graph,
                                                                      const cudaGraphNode_t** dependencies,
                                                                      size_t* count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, count);
}

#include "choose_signature.h"

#endif

#endif
