// Build: nvcc -arch=sm_35 half_bits.cu -o app
// Mended by: half-bits
#include <thrust/pair.h>

#include "expect.h"

typedef unsigned short half;

__managed__ half bits[2] = {0, 0xc100};
__managed__ float values[2];

__global__ void convert() {
  bits[0] = __float2half_rn(1.5f);
  values[0] = __half2float(bits[1]);
  values[1] = __half2float((__float2half_rn(0.25f) << 16) >> 16);
}

int main() {
  convert<<<1, 1>>>();
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(bits[0] == 0x3e00 && values[0] == -2.5f && values[1] == 0.25f);
  return verdict();
}
