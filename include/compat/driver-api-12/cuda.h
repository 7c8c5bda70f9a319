/* The toolkit's cuda.h, with CUDA 12's form of the functions that CUDA 13 changed. The driver still has each. */
#pragma GCC system_header
#include_next <cuda.h>

#if defined(__cuda_cuda_h__) && CUDA_VERSION >= 13000 && !defined(NVCC_SHIM_DRIVER_API_12)
#define NVCC_SHIM_DRIVER_API_12

#undef cuGraphAddDependencies
#undef cuGraphAddNode
#undef cuGraphGetEdges
#undef cuGraphNodeGetDependencies
#undef cuGraphNodeGetDependentNodes
#undef cuGraphRemoveDependencies
#undef cuMemAdvise
#undef cuMemPrefetchAsync
#undef cuMemcpy3DBatchAsync
#undef cuMemcpyBatchAsync
#undef cuStreamGetCaptureInfo
#undef cuStreamUpdateCaptureDependencies

/* With a per-thread default stream these have other symbols. */
#define cuMemPrefetchAsync __CUDA_API_PTSZ(cuMemPrefetchAsync)
#define cuMemcpy3DBatchAsync __CUDA_API_PTSZ(cuMemcpy3DBatchAsync)
#define cuMemcpyBatchAsync __CUDA_API_PTSZ(cuMemcpyBatchAsync)
#define cuStreamGetCaptureInfo __CUDA_API_PTSZ(cuStreamGetCaptureInfo_v2)
#define cuStreamUpdateCaptureDependencies __CUDA_API_PTSZ(cuStreamUpdateCaptureDependencies)

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuGraphAddDependencies(CUgraph, const CUgraphNode* from, const CUgraphNode* to, size_t count);
CUresult cuGraphAddNode(CUgraphNode*, CUgraph, const CUgraphNode* dependencies, size_t count, CUgraphNodeParams*);
CUresult cuGraphGetEdges(CUgraph, CUgraphNode* from, CUgraphNode* to, size_t* count);
CUresult cuGraphNodeGetDependencies(CUgraphNode, CUgraphNode* dependencies, size_t* count);
CUresult cuGraphNodeGetDependentNodes(CUgraphNode, CUgraphNode* dependents, size_t* count);
CUresult cuGraphRemoveDependencies(CUgraph, const CUgraphNode* from, const CUgraphNode* to, size_t count);
CUresult cuMemAdvise(CUdeviceptr, size_t size, CUmem_advise, CUdevice);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t size, CUdevice, CUstream);
CUresult cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP*, size_t* failed, unsigned long long flags,
                              CUstream);
CUresult cuMemcpyBatchAsync(CUdeviceptr* to, CUdeviceptr* from, size_t* sizes, size_t count, CUmemcpyAttributes*,
                            size_t* attributeStarts, size_t attributeCount, size_t* failed, CUstream);
CUresult cuStreamGetCaptureInfo(CUstream, CUstreamCaptureStatus*, cuuint64_t* id, CUgraph*,
                                const CUgraphNode** dependencies, size_t* count);
CUresult cuStreamUpdateCaptureDependencies(CUstream, CUgraphNode* dependencies, size_t count, unsigned flags);

#ifdef __cplusplus
}
#endif

#endif
