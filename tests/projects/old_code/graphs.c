/* Build: nvcc graphs.c -lcuda -o app
 * Mended by: old-names old-driver-signature
 */
#include <cuda.h>
#include <cuda_runtime.h>

#include "expect.h"

int main(void) {
  unsigned char* bytes;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CUgraphNode from, to, failed, found;
  const CUgraphNode* last;
  CUstreamCaptureStatus capture;
  enum cudaGraphExecUpdateResult update;
  CUgraphExecUpdateResult driverUpdate;
  size_t count = 1;
  void* function = 0;
  int place = -5;

  SUCCEEDS(cudaMallocManaged((void**)&bytes, 4096, cudaMemAttachGlobal));
  SUCCEEDS(cudaStreamCreate(&stream));
  SUCCEEDS(cuMemAdvise((CUdeviceptr)bytes, 4096, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_DEVICE_CPU));
  SUCCEEDS(cuMemRangeGetAttribute(&place, 4, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, (CUdeviceptr)bytes, 4096));
  EXPECT(place == CU_DEVICE_CPU);
  SUCCEEDS(cuMemPrefetchAsync((CUdeviceptr)bytes, 4096, 0, stream));
  SUCCEEDS(cuMemRangeGetAttribute(&place, 4, CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION, (CUdeviceptr)bytes, 4096));
  EXPECT(place == 0);

  SUCCEEDS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SUCCEEDS(cudaMemsetAsync(bytes, 1, 2, stream));
  SUCCEEDS(cuStreamGetCaptureInfo(stream, &capture, 0, 0, &last, &count));
  EXPECT(capture == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 1);
  found = *last;
  SUCCEEDS(cuStreamUpdateCaptureDependencies(stream, &found, 1, CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  SUCCEEDS(cudaMemsetAsync(bytes, 2, 1, stream));
  SUCCEEDS(cudaStreamEndCapture(stream, &graph));
  EXPECT(!cuGraphGetEdges(graph, &from, &to, &count) && count == 1 && from == found);
  EXPECT(!cuGraphNodeGetDependentNodes(from, &found, &count) && found == to);
  SUCCEEDS(cuGraphRemoveDependencies(graph, &from, &to, 1));
  EXPECT(!cuGraphNodeGetDependencies(to, 0, &count) && count == 0);
  SUCCEEDS(cuGraphAddDependencies(graph, &from, &to, 1));

  SUCCEEDS(cudaGraphInstantiate(&executable, graph, 0));
  SUCCEEDS(cudaGraphInstantiate(&executable, graph, &failed, 0, 0));
  EXPECT(!cudaGraphExecUpdate(executable, graph, &failed, &update) && update == cudaGraphExecUpdateSuccess);
  SUCCEEDS(cuGraphInstantiate(&executable, graph, &failed, 0, 0));
  EXPECT(!cuGraphExecUpdate(executable, graph, &failed, &driverUpdate) && driverUpdate == CU_GRAPH_EXEC_UPDATE_SUCCESS);
  SUCCEEDS(cudaGraphLaunch(executable, stream));
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(bytes[0] == 2 && bytes[1] == 1);

  EXPECT(!cuGetProcAddress("cuInit", &function, 11030, 0) && function);
  EXPECT(cuGetProcAddress("cuNothing", &function, 11030, 0) == CUDA_ERROR_NOT_FOUND);
  EXPECT(CU_TARGET_COMPUTE_20 == 20);
  return verdict();
}
