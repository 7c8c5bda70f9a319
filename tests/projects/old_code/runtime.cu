// Build: nvcc -arch=sm_20 -po maxrregcount=16 runtime.cu -o app
// Mended by: old-names pointer-attributes
#include <sm_11_atomic_functions.h>

#include <math_functions.hpp>

#include "expect.h"

#if __CUDACC_VER__ / 10000 != __CUDACC_VER_MAJOR__
#error The version is wrong.
#endif

__global__ void count(char step, double* total, int* threads) {
  atomicAdd(threads, step);
  syncthreads();
  if (threadIdx.x == 0) *total = *threads;
}

int main() {
  int device = -1, *threads, onStack;
  const cudaDeviceProp any = cudaDevicePropDontCare;
  SUCCEEDS(cudaChooseDevice(&device, &any));
  EXPECT(device >= 0 && any.major == -1);

  double *total, *pinned;
  SUCCEEDS(cudaMallocManaged(&total, sizeof *total));
  SUCCEEDS(cudaMallocHost(&pinned, sizeof *pinned));
  SUCCEEDS(cudaMalloc(&threads, sizeof *threads));
  SUCCEEDS(cudaMemset(threads, 0, sizeof *threads));
  SUCCEEDS(cudaConfigureCall(1, 96));
  SUCCEEDS(cudaSetupArgument(char(3), 0));
  SUCCEEDS(cudaSetupArgument(&total, sizeof total, 8));
  SUCCEEDS(cudaSetupArgument(threads, 16));
  SUCCEEDS(cudaLaunch(count));
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(*total == 288 && cudaLaunch(count) == cudaErrorMissingConfiguration);

  cudaPointerAttributes is;
  EXPECT(!cudaPointerGetAttributes(&is, threads) && is.memoryType == cudaMemoryTypeDevice && !is.isManaged);
  EXPECT(!cudaPointerGetAttributes(&is, total) && is.memoryType == cudaMemoryTypeDevice && is.isManaged);
  EXPECT(!cudaPointerGetAttributes(&is, pinned) && is.memoryType == cudaMemoryTypeHost && is.hostPointer == pinned);
  EXPECT(cudaPointerGetAttributes(&is, &onStack) == cudaErrorInvalidValue);
  EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
  return verdict();
}
