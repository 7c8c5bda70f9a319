#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#include "app.h"

#define COUNT 1000
#define CHECK(call) check(call, #call)
#define EXPECT(condition) expect(condition, #condition)

static void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status));
  exit(1);
}

static void expect(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "wrong result: %s\n", condition);
  exit(1);
}

static int attribute(enum cudaDeviceAttr which) {
  int value;
  CHECK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

static void check_device(void) {
  struct cudaDeviceProp prop;
  CHECK(cudaGetDeviceProperties(&prop, 0));
  EXPECT(prop.clockRate > 0);
  EXPECT(prop.clockRate == attribute(cudaDevAttrClockRate));
  EXPECT(prop.memoryClockRate == attribute(cudaDevAttrMemoryClockRate));
  EXPECT(prop.computeMode == attribute(cudaDevAttrComputeMode));
  EXPECT(prop.deviceOverlap == attribute(cudaDevAttrGpuOverlap));
  EXPECT(prop.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
  EXPECT(clock_megahertz(&prop) == prop.clockRate / 1000);
}

static void check_saxpy(void) {
  float values[COUNT], *x, *y;
  int i;
  for (i = 0; i < COUNT; ++i) values[i] = i;
  CHECK(cudaMalloc((void**)&x, sizeof values));
  CHECK(cudaMalloc((void**)&y, sizeof values));
  CHECK(cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(y, values, sizeof values, cudaMemcpyHostToDevice));

  saxpy(COUNT, 2, x, y);
  CHECK(cudaGetLastError());
  CHECK(cudaThreadSynchronize());

  CHECK(cudaMemcpy(values, y, sizeof values, cudaMemcpyDeviceToHost));
  for (i = 0; i < COUNT; ++i) EXPECT(values[i] == 3 * i);
  CHECK(cudaFree(x));
  CHECK(cudaFree(y));
}

int main(void) {
  EXPECT(thrust_version() >= 100700);
  check_device();
  check_saxpy();
  CHECK(cudaThreadExit());
  puts("legacy2014: ok");
  return 0;
}
