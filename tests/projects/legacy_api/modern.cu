// Current code must be unaffected by the compatibility headers.
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

#include <cstdio>

constexpr int kThreads = 32;

__device__ int total;

__global__ void SumRanks() {
  __shared__ int ranks[kThreads];
  const auto block = cooperative_groups::this_thread_block();
  const int rank = block.thread_rank();
  ranks[rank] = __half2int_rn(__int2half_rn(rank));
  block.sync();
  if (rank == 0) total = thrust::reduce(thrust::seq, ranks, ranks + kThreads);
}

int main() {
  int sum = 0;
  SumRanks<<<1, kThreads>>>();
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  if (status != cudaSuccess || sum != kThreads * (kThreads - 1) / 2) {
    std::fprintf(stderr, "the sum is %d: %s\n", sum, cudaGetErrorString(status));
    return 1;
  }
  std::puts("modern.cu: ok");
}
