// Build: nvcc -arch=sm_35 own_functions.cu -o app
// Mended by: own-function
#include <cuda_fp16.h>

#include "expect.h"

__managed__ double sum;
__managed__ int threads, ownCalls;
__managed__ float larger;

__device__ double atomicAdd(double* place, double value) {
  unsigned long long *bits = (unsigned long long*)place, seen = *bits, expected;
  do {
    expected = seen;
    seen = atomicCAS(bits, expected, __double_as_longlong(__longlong_as_double(expected) + value));
  } while (seen != expected);
  atomicAdd(&ownCalls, 1);
  return __longlong_as_double(seen);
}

__device__ inline __half __hmax_nan(__half a, __half b) { return __hisnan(a) || __hgt(a, b) ? a : b; }

__global__ void add() {
  atomicAdd(&sum, 0.5);
  atomicAdd(&threads, 1);
  larger = __hmax_nan(__float2half(2), __float2half(3));
}

int main() {
  add<<<4, 64>>>();
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(sum == 128 && threads == 256 && ownCalls == 256 && larger == 3);
  return verdict();
}
