// Without the shim this builds, and stores 1 in place of the bits of 1.5.
// Build: nvcc -arch=sm_75 half_bits_with_header.cu -o app
// Mended by: half-bits
#include <cuda_fp16.h>

#include "expect.h"

__managed__ unsigned short bits;
__global__ void convert() { bits = __float2half_rn(1.5f); }

int main() {
  convert<<<1, 1>>>();
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(bits == 0x3e00);
  return verdict();
}
