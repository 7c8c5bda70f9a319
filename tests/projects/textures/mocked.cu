// Runs without a GPU. The linker's --wrap sends the runtime's calls here, where they are printed.
#include <stdio.h>
#include <string.h>

namespace image {
static texture<float, 2> pixels;
}
__constant__ float weights[2];
__device__ char* pointer;

__global__ void blend(float* out) { *out = tex2D(image::pixels, weights[0], weights[1]); }

static int succeed() { return 0; }
static int getTexture(const void** handle, void*, const char* name) { return *handle = name, 0; }
static int getContext(void*, unsigned long long* id) { return *id = 1, 0; }
static int setArray(const char* handle) { return printf("bind %s\n", handle), 0; }
static int setFilter(void*, int filter) { return printf("filter %d\n", filter), 0; }

extern "C" {
int __wrap_cudaGetDriverEntryPoint(const char* name, void** function) {
  *function = (void*)succeed;
  if (!strcmp(name, "cuModuleGetTexRef")) *function = (void*)getTexture;
  if (!strcmp(name, "cuCtxGetId")) *function = (void*)getContext;
  if (!strcmp(name, "cuTexRefSetArray")) *function = (void*)setArray;
  if (!strcmp(name, "cuTexRefSetFilterMode")) *function = (void*)setFilter;
  return 0;
}
int __wrap_cudaGetDriverEntryPointByVersion(const char* name, void** function) {
  return __wrap_cudaGetDriverEntryPoint(name, function);
}
int __wrap_cudaGetFuncBySymbol() { return 0; }
int __wrap_cudaGetChannelDesc(cudaChannelFormatDesc* desc) { return *desc = cudaCreateChannelDesc<float>(), 0; }
int __wrap___cudaPushCallConfiguration() { return 0; }
int __wrap___cudaPopCallConfiguration() { return 0; }
int __wrap_cudaLaunchKernel() { return puts("launch"), 0; }
int __wrap___cudaLaunchKernel() { return puts("launch"), 0; }
int __wrap_cudaMemcpyToSymbol(const void* symbol) {
  return puts(symbol == weights ? "weights" : symbol == &pointer ? "pointer" : "unknown"), 0;
}
}

int main() {
  cudaBindTextureToArray(image::pixels, 0);
  blend<<<1, 1>>>(0);
  image::pixels.filterMode = cudaFilterModeLinear;
  blend<<<1, 1>>>(0);
  image::pixels.filterMode = cudaFilterModePoint;
  cudaLaunchKernel((const char*)blend, 1, 1, 0);

  const char* name = "weights";
  cudaMemcpyToSymbol("weights", 0, 0);
  cudaMemcpyToSymbol(name, 0, 0);
  cudaMemcpyToSymbol(weights, 0, 0);
  cudaMemcpyToSymbol(pointer, 0, 0);
  cudaMemcpyToSymbol("missing", 0, 0);
}
