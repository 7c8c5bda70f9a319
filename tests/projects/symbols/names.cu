// Every call that takes a symbol, given a name. Prints "ok" on a GPU.
#include <stdio.h>

#include <string>

__constant__ int weights[4];
static __device__ int perFile;
__device__ char letters[8];
__device__ char* pointer;
__managed__ int managed;
namespace physics {
__constant__ int gravity;
}
namespace {
__device__ int unnamed;
}

extern "C" int setFromC(const char* name, int value);
int setFromCxx(const std::string& name, int value);
int setAndReadOthers(int value);

__global__ void sum(int* out) { *out = weights[0] + weights[3] + perFile + physics::gravity + unnamed; }

static int failures;
#define EXPECT(condition) (void)((condition) || (++failures, printf("line %d: %s\n", __LINE__, #condition)))
#define WORKS(call) EXPECT((call) == cudaSuccess)

template <class T>
static int valueOf(const T& symbol, int index = 0) {
  int value = -1;
  WORKS(cudaMemcpyFromSymbol(&value, symbol, sizeof value, index * sizeof value));
  return value;
}

static void copies() {
  const int values[4] = {1, 2, 3, 4};
  int got = 0, *address = 0, *byName = 0;
  size_t size = 0;
  WORKS(cudaMemcpyToSymbol("weights", values, sizeof values));
  WORKS(cudaMemcpyToSymbolAsync("weights", values + 2, 4, 4));
  WORKS(cudaMemcpyFromSymbolAsync(&got, "weights", 4, 4, cudaMemcpyDeviceToHost, 0));
  WORKS(cudaDeviceSynchronize());
  EXPECT(got == 3 && valueOf("weights", 3) == 4 && valueOf(weights, 1) == 3);
  WORKS(cudaGetSymbolSize(&size, "weights"));
  WORKS(cudaGetSymbolAddress((void**)&address, weights));
  WORKS(cudaGetSymbolAddress((void**)&byName, "weights"));
  EXPECT(size == sizeof values && address && address == byName);
}

static void spellings() {
  char buffer[16] = "perFile", *changeable = buffer;
  const char* constant = "physics::gravity";
  const int values[3] = {10, 200, 3000};
  int got = 0, *out = 0;
  WORKS(cudaMemcpyToSymbol(buffer, values + 1, 4));
  WORKS(cudaMemcpyToSymbol(changeable, values, 4));
  WORKS(cudaMemcpyToSymbol(constant, values + 1, 4));
  WORKS(cudaMemcpyToSymbol((const void*)"unnamed", values + 2, 4));
  EXPECT(valueOf("gravity") == 200 && valueOf((const char*)&perFile) == 10);
  EXPECT(setAndReadOthers(5) == 5);
  WORKS(cudaMalloc(&out, sizeof got));
  sum<<<1, 1>>>(out);
  WORKS(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got == 3215);
  EXPECT(setFromC("weights", 8) == 0 && valueOf(weights) == 8);
  EXPECT(setFromCxx("weights", 9) == 0 && valueOf(weights) == 9);
}

// Variables that look like names, and arguments that are neither.
static void notNames() {
  char *onDevice = 0, *got = 0, *null = 0;
  const int one = 1;
  WORKS(cudaMalloc(&onDevice, 8));
  WORKS(cudaMemcpyToSymbol(letters, "weights", 8));
  WORKS(cudaMemcpyToSymbol(pointer, &onDevice, sizeof onDevice));
  WORKS(cudaMemcpyFromSymbol(&got, pointer, sizeof got));
  WORKS(cudaMemcpyToSymbol(managed, &one, sizeof one));
  EXPECT(got == onDevice && valueOf(weights) == 9 && valueOf(managed) == 1);
  WORKS(cudaGetLastError());
  EXPECT(cudaMemcpyToSymbol("missing", &one, 4) == cudaErrorInvalidSymbol);
  EXPECT(cudaGetLastError() == cudaErrorInvalidSymbol);
  EXPECT(cudaMemcpyToSymbol("weights", &one, 4, 16) == cudaErrorInvalidValue);
  EXPECT(cudaMemcpyToSymbol(onDevice, &one, 4) == cudaErrorInvalidSymbol);
  EXPECT(cudaMemcpyToSymbol(null, &one, 4) == cudaErrorInvalidSymbol);
  EXPECT(setFromC("perFile", 1) == cudaErrorInvalidSymbol);  // Two files have one, and the caller is neither.
  cudaGetLastError();
}

static void graphs() {
  const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
  const int values[2] = {31, 32};
  int got = 0;
  cudaGraph_t graph;
  cudaGraphNode_t write, read;
  cudaGraphExec_t runnable;
  WORKS(cudaGraphCreate(&graph, 0));
  WORKS(cudaGraphAddMemcpyNodeToSymbol(&write, graph, 0, 0, "weights", values, 4, 0, in));
  WORKS(cudaGraphAddMemcpyNodeFromSymbol(&read, graph, &write, 1, &got, "weights", 4, 0, out));
  WORKS(cudaGraphMemcpyNodeSetParamsToSymbol(write, "perFile", values, 4, 0, in));
  WORKS(cudaGraphMemcpyNodeSetParamsFromSymbol(read, &got, "perFile", 4, 0, out));
  WORKS(cudaGraphInstantiate(&runnable, graph, 0, 0, 0));
  WORKS(cudaGraphLaunch(runnable, 0));
  WORKS(cudaDeviceSynchronize());
  EXPECT(got == 31 && valueOf(perFile) == 31);
  WORKS(cudaGraphExecMemcpyNodeSetParamsToSymbol(runnable, write, "unnamed", values + 1, 4, 0, in));
  WORKS(cudaGraphExecMemcpyNodeSetParamsFromSymbol(runnable, read, &got, "unnamed", 4, 0, out));
  WORKS(cudaGraphLaunch(runnable, 0));
  WORKS(cudaDeviceSynchronize());
  EXPECT(got == 32 && valueOf(unnamed) == 32);
}

int main() {
  setvbuf(stdout, 0, _IOLBF, 0);
  copies();
  spellings();
  notNames();
  graphs();
  WORKS(cudaDeviceReset());
  copies();
  if (!failures) puts("ok");
  return failures != 0;
}
