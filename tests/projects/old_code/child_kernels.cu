// Build: nvcc -arch=sm_35 -rdc=true child_kernels.cu -lcudadevrt -o app
// Mended by: sync-depth
#include "expect.h"

__managed__ int deepest;

__global__ void descend(int depth) {
  atomicMax(&deepest, depth);
  if (depth < 4) descend<<<1, 1>>>(depth + 1);
}

int main() {
  SUCCEEDS(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4));
  descend<<<1, 1>>>(0);
  SUCCEEDS(cudaGetLastError());
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(deepest == 4);
  return verdict();
}
