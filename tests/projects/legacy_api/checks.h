/* Uses every restored function, signature and field beside the new signatures. Written in the common part of C89 and
 * C++, because the two languages restore them by different means. Needs CUDA 13 or later. */
#ifndef CHECKS_H
#define CHECKS_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) RequireSuccess(call, #call, __LINE__)
#define EXPECT(condition) Require(condition, #condition, __LINE__)

static void RequireSuccess(cudaError_t status, const char* call, int line) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "line %d: %s: %s\n", line, call, cudaGetErrorString(status));
  exit(1);
}

static void Require(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: wrong result: %s\n", line, condition);
  exit(1);
}

static int Attribute(enum cudaDeviceAttr which) {
  int value;
  CHECK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

static void CheckFieldsOf(const struct cudaDeviceProp* prop) {
  const int clockRate = Attribute(cudaDevAttrClockRate);
  EXPECT(clockRate > 0 && prop->clockRate == clockRate);
  EXPECT(prop->memoryClockRate == Attribute(cudaDevAttrMemoryClockRate));
  EXPECT(prop->computeMode == Attribute(cudaDevAttrComputeMode));
  EXPECT(prop->deviceOverlap == Attribute(cudaDevAttrGpuOverlap));
  EXPECT(prop->kernelExecTimeoutEnabled == Attribute(cudaDevAttrKernelExecTimeout));
  EXPECT(prop->maxTexture1DLinear == Attribute(cudaDevAttrMaxTexture1DLinearWidth));
  EXPECT(prop->singleToDoublePrecisionPerfRatio == Attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  EXPECT(prop->cooperativeMultiDeviceLaunch == Attribute((enum cudaDeviceAttr)96));
  EXPECT(prop->multiProcessorCount == Attribute(cudaDevAttrMultiProcessorCount));
  EXPECT(prop->timelineSemaphoreInteropSupported == Attribute(cudaDevAttrMaxTimelineSemaphoreInteropSupported));
  EXPECT(prop->hostNumaMultinodeIpcSupported == Attribute(cudaDevAttrHostNumaMultinodeIpcSupported));
}

static void CheckFields(void) {
  cudaError_t (*const getProperties)(struct cudaDeviceProp*, int) = cudaGetDeviceProperties;
  struct cudaDeviceProp props[2];
  int device = -1;
  EXPECT(CUDART_VERSION >= 14000 || sizeof props[0] == 1008);
  memset(props, 0xff, sizeof props);
  CHECK(cudaGetDeviceProperties_v2(&props[1], 0));
  CHECK(getProperties(&props[0], 0)); /* Filled last, so that writing past its end would show. */
  CheckFieldsOf(&props[0]);
  CheckFieldsOf(&props[1]);
  EXPECT(strcmp(props[0].name, props[1].name) == 0);
  CHECK(cudaChooseDevice(&device, &props[0]));
  EXPECT(device >= 0);
  EXPECT(cudaGetDeviceProperties(&props[0], 9999) == cudaErrorInvalidDevice);
  cudaGetLastError();
}

static void CheckRemovedFunctions(void) {
  enum cudaFuncCache cache, deviceCache;
  size_t stack;
  double value = 0.1;
  const double original = value;
  CHECK(cudaThreadSetLimit(cudaLimitStackSize, 2048));
  CHECK(cudaThreadGetLimit(&stack, cudaLimitStackSize));
  EXPECT(stack >= 2048);
  CHECK(cudaThreadSetCacheConfig(cudaFuncCachePreferL1));
  CHECK(cudaThreadGetCacheConfig(&cache));
  CHECK(cudaDeviceGetCacheConfig(&deviceCache));
  EXPECT(cache == deviceCache);
  CHECK(cudaSetDoubleForDevice(&value));
  CHECK(cudaSetDoubleForHost(&value));
  EXPECT(value == original);
  CHECK(cudaThreadSynchronize());
}

static void CheckRenamedFunctions(void) {
  cudaEvent_t event;
  float elapsed = -1;
  CHECK(cudaEventCreate(&event));
  CHECK(cudaEventRecord(event, 0));
  CHECK(cudaEventSynchronize(event));
  CHECK(cudaEventElapsedTime_v2(&elapsed, event, event));
  EXPECT(elapsed >= 0);
  CHECK(cudaEventDestroy(event));
  /* A semaphore needs a graphics API, so these two are only compiled. */
  (void)sizeof(cudaSignalExternalSemaphoresAsync_v2(NULL, NULL, 0, 0));
  (void)sizeof(cudaWaitExternalSemaphoresAsync_v2(NULL, NULL, 0, 0));
}

enum { kManagedBytes = 4096 };

static int RangeAttribute(const void* memory, enum cudaMemRangeAttribute which) {
  int value;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemRangeGetAttribute(&value, sizeof value, which, memory, kManagedBytes));
  return value;
}

static void CheckPrefetch(const void* memory, struct cudaMemLocation gpu) {
  CHECK(cudaMemPrefetchAsync(memory, kManagedBytes, 0, 0));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeLastPrefetchLocation) == 0);
  CHECK(cudaMemPrefetchAsync(memory, kManagedBytes, cudaCpuDeviceId, 0));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeLastPrefetchLocation) == cudaCpuDeviceId);
  CHECK(cudaMemPrefetchAsync(memory, kManagedBytes, gpu, 0, 0));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeLastPrefetchLocation) == 0);
  CHECK(cudaMemPrefetchAsync_v2(memory, kManagedBytes, gpu, 0, 0));
}

static void CheckAdvice(const void* memory, struct cudaMemLocation gpu) {
  CHECK(cudaMemAdvise(memory, kManagedBytes, cudaMemAdviseSetPreferredLocation, 0));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributePreferredLocation) == 0);
  CHECK(cudaMemAdvise(memory, kManagedBytes, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributePreferredLocation) == cudaCpuDeviceId);
  CHECK(cudaMemAdvise(memory, kManagedBytes, cudaMemAdviseSetPreferredLocation, gpu));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributePreferredLocation) == 0);
  CHECK(cudaMemAdvise(memory, kManagedBytes, cudaMemAdviseSetReadMostly, cudaInvalidDeviceId));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeReadMostly) == 1);
  CHECK(cudaMemAdvise_v2(memory, kManagedBytes, cudaMemAdviseUnsetReadMostly, gpu));
  EXPECT(RangeAttribute(memory, cudaMemRangeAttributeReadMostly) == 0);
}

static void CheckManagedMemory(void) {
  struct cudaMemLocation gpu;
  void* memory;
  if (!Attribute(cudaDevAttrConcurrentManagedAccess)) return;
  gpu.type = cudaMemLocationTypeDevice;
  gpu.id = 0;
  CHECK(cudaMallocManaged(&memory, kManagedBytes, cudaMemAttachGlobal));
  CheckPrefetch(memory, gpu);
  CheckAdvice(memory, gpu);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(memory));
}

/* Two integers on the device, for a copy from the first to the second. */
static int* NewPair(void) {
  const int values[2] = {42, 0};
  void* pair;
  CHECK(cudaMalloc(&pair, sizeof values));
  CHECK(cudaMemcpy(pair, values, sizeof values, cudaMemcpyHostToDevice));
  CHECK(cudaDeviceSynchronize());
  return (int*)pair;
}

/* Also clears the second integer for the next copy. */
static int WasCopied(int* pair) {
  int value;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&value, pair + 1, sizeof value, cudaMemcpyDeviceToHost));
  CHECK(cudaMemset(pair + 1, 0, sizeof value));
  CHECK(cudaDeviceSynchronize());
  return value == 42;
}

static struct cudaMemcpyAttributes InStreamOrder(void) {
  struct cudaMemcpyAttributes attributes;
  memset(&attributes, 0, sizeof attributes);
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  return attributes;
}

static void CheckBatchCopy(int* pair, cudaStream_t stream) {
  struct cudaMemcpyAttributes attributes = InStreamOrder();
  void *from = pair, *to = pair + 1;
  const void* constFrom = pair;
  size_t size = sizeof(int), first = 0, failed = 0;
  CHECK(cudaMemcpyBatchAsync(&to, &from, &size, 1, &attributes, &first, 1, &failed, stream));
  EXPECT(WasCopied(pair));
  CHECK(cudaMemcpyBatchAsync(&to, &constFrom, &size, 1, &attributes, &first, 1, stream));
  EXPECT(WasCopied(pair));
}

static void CheckBatchCopy3D(int* pair, cudaStream_t stream) {
  struct cudaMemcpy3DBatchOp copy;
  size_t failed = 0;
  memset(&copy, 0, sizeof copy);
  copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = pair;
  copy.dst.op.ptr.ptr = pair + 1;
  copy.extent = make_cudaExtent(sizeof(int), 1, 1);
  copy.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  CHECK(cudaMemcpy3DBatchAsync(1, &copy, &failed, 0, stream));
  EXPECT(WasCopied(pair));
  CHECK(cudaMemcpy3DBatchAsync(1, &copy, 0, stream));
  EXPECT(WasCopied(pair));
}

/* Asks in every way whether the graph has the edge from -> to (expected is 1) or no edge (0). */
static void CheckEdgeCount(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to, size_t expected) {
  size_t counts[9];
  int i;
  memset(counts, 0xff, sizeof counts);
  CHECK(cudaGraphGetEdges(graph, NULL, NULL, &counts[0]));
  CHECK(cudaGraphGetEdges(graph, NULL, NULL, NULL, &counts[1]));
  CHECK(cudaGraphGetEdges_v2(graph, NULL, NULL, NULL, &counts[2]));
  CHECK(cudaGraphNodeGetDependencies(to, NULL, &counts[3]));
  CHECK(cudaGraphNodeGetDependencies(to, NULL, NULL, &counts[4]));
  CHECK(cudaGraphNodeGetDependencies_v2(to, NULL, NULL, &counts[5]));
  CHECK(cudaGraphNodeGetDependentNodes(from, NULL, &counts[6]));
  CHECK(cudaGraphNodeGetDependentNodes(from, NULL, NULL, &counts[7]));
  CHECK(cudaGraphNodeGetDependentNodes_v2(from, NULL, NULL, &counts[8]));
  for (i = 0; i < 9; ++i) EXPECT(counts[i] == expected);
}

static void CheckEdgeEdits(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to) {
  CHECK(cudaGraphRemoveDependencies(graph, &from, &to, 1));
  CheckEdgeCount(graph, from, to, 0);
  CHECK(cudaGraphAddDependencies(graph, &from, &to, 1));
  CheckEdgeCount(graph, from, to, 1);
  CHECK(cudaGraphRemoveDependencies(graph, &from, &to, NULL, 1));
  CHECK(cudaGraphAddDependencies(graph, &from, &to, NULL, 1));
  CHECK(cudaGraphRemoveDependencies_v2(graph, &from, &to, NULL, 1));
  CHECK(cudaGraphAddDependencies_v2(graph, &from, &to, NULL, 1));
  CheckEdgeCount(graph, from, to, 1);
}

static void CheckGraphs(void) {
  /* On the heap, because C++ cannot default-construct this structure. */
  struct cudaGraphNodeParams* empty = (struct cudaGraphNodeParams*)calloc(1, sizeof *empty);
  cudaGraph_t graph;
  cudaGraphNode_t from, to, apart;
  empty->type = cudaGraphNodeTypeEmpty;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddNode(&from, graph, NULL, NULL, 0, empty));
  CHECK(cudaGraphAddNode(&to, graph, &from, 1, empty));
  CHECK(cudaGraphAddNode_v2(&apart, graph, NULL, NULL, 0, empty));
  CheckEdgeCount(graph, from, to, 1);
  CheckEdgeEdits(graph, from, to);
  CHECK(cudaGraphDestroy(graph));
  free(empty);
}

static size_t CaptureDependencyCount(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status;
  const cudaGraphNode_t* nodes;
  const cudaGraphEdgeData* edges;
  size_t counts[4];
  CHECK(cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, &nodes, &counts[0]));
  CHECK(cudaStreamGetCaptureInfo_v2(stream, &status, NULL, NULL, &nodes, &counts[1]));
  CHECK(cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, &nodes, &edges, &counts[2]));
  CHECK(cudaStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, &nodes, &edges, &counts[3]));
  EXPECT(counts[0] == counts[1] && counts[0] == counts[2] && counts[0] == counts[3]);
  return counts[0];
}

static void CheckCapture(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status;
  cudaGraph_t graph;
  cudaGraphNode_t nodes[3];
  int i;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  CHECK(cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, NULL, NULL));
  EXPECT(status == cudaStreamCaptureStatusActive);
  for (i = 0; i < 3; ++i) CHECK(cudaGraphAddEmptyNode(&nodes[i], graph, NULL, 0));
  CHECK(cudaStreamUpdateCaptureDependencies(stream, nodes, 2, cudaStreamSetCaptureDependencies));
  EXPECT(CaptureDependencyCount(stream) == 2);
  CHECK(cudaStreamUpdateCaptureDependencies(stream, nodes, NULL, 1, cudaStreamSetCaptureDependencies));
  EXPECT(CaptureDependencyCount(stream) == 1);
  CHECK(cudaStreamUpdateCaptureDependencies_v2(stream, nodes, NULL, 3, cudaStreamSetCaptureDependencies));
  EXPECT(CaptureDependencyCount(stream) == 3);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphDestroy(graph));
}

static void CheckCommonApi(int* pair, cudaStream_t stream) {
  CheckFields();
  CheckRemovedFunctions();
  CheckRenamedFunctions();
  CheckBatchCopy(pair, stream);
  CheckBatchCopy3D(pair, stream);
  CheckGraphs();
  CheckCapture(stream);
  CheckManagedMemory();
}

#endif
