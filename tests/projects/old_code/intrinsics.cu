// Each old name of a device function gives what its own toolkit gives. With CUDA 11.8 this needs no shim.
// Build: nvcc -arch=sm_60 intrinsics.cu -o app
// Mended by: old-intrinsics
#include "expect.h"

__global__ void compute(float half, int big, long long* got) {
  const long long results[] = {(long long)(saturate(half) * 4 + saturate(-half) + saturate(3 * half)),
                               float_as_int(-half),
                               float_as_uint(-half),
                               (long long)int_as_float(big),
                               (long long)uint_as_float(big + 0x800000u),
                               mul24(big + 0xffffff, 3),
                               umul24(big + 0xffffffu, 3u),
                               mulhi(-big, 8),
                               mulhi(unsigned(-big), 8),
                               mul64hi(-(long long)big << 32, 8LL),
                               (long long)mul64hi(8LL, (unsigned long long)-big << 32),
                               float2int(-3 * half),
                               float2int(-3 * half, cudaRoundMinInf),
                               float2uint(3 * half, cudaRoundNearest),
                               (long long)int2float(big + 65) - big,
                               (long long)int2float(big + 65, cudaRoundZero) - big,
                               (long long)uint2float(big + 1u, cudaRoundPosInf) - big};
  for (unsigned i = 0; i < sizeof results / sizeof *results; ++i) got[i] = results[i];
}

int main() {
  const long long expected[] = {3, -0x41000000, 0xbf000000, 2, 4, -3, 0x2fffffd, -2, 6, -2, 6, -1, -2, 2, 128, 0, 128};
  long long* got;
  SUCCEEDS(cudaMallocManaged(&got, sizeof expected));
  compute<<<1, 1>>>(0.5f, 0x40000000, got);
  SUCCEEDS(cudaDeviceSynchronize());
  for (unsigned i = 0; i < sizeof expected / sizeof *expected; ++i) EXPECT(got[i] == expected[i]);
  return verdict();
}
