// The restored runtime, called from CUDA C++: what api.c checks, plus default arguments and templates.
#include "checks.h"

__global__ void CopyFirstToSecond(int* pair) { pair[1] = pair[0]; }

static void CheckLaunch(int* pair) {
  CopyFirstToSecond<<<1, 1>>>(pair);
  CHECK(cudaGetLastError());
  CHECK(cudaThreadSynchronize());
  EXPECT(WasCopied(pair));
}

static void CheckTypedBatchCopy(int* pair, cudaStream_t stream) {
  cudaMemcpyAttributes attributes = InStreamOrder();
  int *from = pair, *to = pair + 1;
  size_t size = sizeof(int), first = 0, failed = 0;
  CHECK(cudaMemcpyBatchAsync(&to, &from, &size, 1, &attributes, &first, 1, &failed, stream));
  EXPECT(WasCopied(pair));
  CHECK(cudaMemcpyBatchAsync(&to, &from, &size, 1, attributes, &failed, stream));
  EXPECT(WasCopied(pair));
  CHECK(cudaMemcpyBatchAsync(&to, &from, &size, 1, attributes, stream));
  EXPECT(WasCopied(pair));
}

static void CheckDefaultCaptureArguments(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  CHECK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph));
  CHECK(cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  CHECK(cudaStreamUpdateCaptureDependencies(stream, &node, 1));
  EXPECT(CaptureDependencyCount(stream) == 1);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphDestroy(graph));
}

static void CheckDefaultPrefetchStream() {
  if (!Attribute(cudaDevAttrConcurrentManagedAccess)) return;
  float* memory;
  CHECK(cudaMallocManaged(&memory, kManagedBytes));
  CHECK(cudaMemPrefetchAsync(memory, kManagedBytes, 0));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeLastPrefetchLocation) == 0);
  CHECK(cudaFree(memory));
}

int main() {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  int* pair = NewPair();
  CheckLaunch(pair);
  CheckCommonApi(pair, stream);
  CheckTypedBatchCopy(pair, stream);
  CheckDefaultCaptureArguments(stream);
  CheckDefaultPrefetchStream();
  CHECK(cudaThreadExit());
  puts("api.cu: ok");
}
