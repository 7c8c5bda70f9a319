// A warp sum through a pointer, after the threads have diverged. No search of the text finds it.
#include <cstdio>

typedef volatile int Cell;

__device__ void add_from(Cell* mine, int distance) { *mine += *(mine + distance); }

__global__ void total(int* counters, int* sums) {
  __shared__ int cells[288];
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  while (atomicAdd(counters + thread / 32, 1) % 5 != 4) {
  }
  Cell* mine = cells + threadIdx.x;
  *mine = 1;
  for (int distance = 16; distance > 0; distance /= 2) {
    if (thread % 32 < distance) add_from(mine, distance);
  }
  if (thread % 32 == 0) sums[thread / 32] = *mine;
}

int main() {
  const int warps = 2048;
  int* data = nullptr;
  cudaMallocManaged(&data, 2 * warps * sizeof(int));
  cudaMemset(data, 0, 2 * warps * sizeof(int));
  total<<<warps / 8, 256>>>(data, data + warps);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < warps; ++i) wrong += data[warps + i] != 32;
  std::printf(wrong ? "wrong: %d warps\n" : "ok\n", wrong);
  return wrong != 0;
}
