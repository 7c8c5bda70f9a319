// Sums 1..N on the GPU and reports the architecture that the kernel ran as.
//   nvcc reduce.cu -o reduce
#include <numeric>

#include "check.cuh"

constexpr int kThreads = 256;
constexpr int kCount = 10000;

// Synchronises at every step, so the result does not depend on lock-step warps.
__global__ void Sum(const int* values, int count, int* total, int* arch) {
  __shared__ int partial[kThreads];
  const int thread = threadIdx.x;
  const int index = blockIdx.x * kThreads + thread;
  partial[thread] = index < count ? values[index] : 0;
  for (int stride = kThreads / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (thread < stride) partial[thread] += partial[thread + stride];
  }
  if (thread == 0) atomicAdd(total, partial[0]);
  if (index == 0) *arch = check::RunningArch();
}

int main() {
  std::vector<int> numbers(kCount);
  std::iota(numbers.begin(), numbers.end(), 1);
  check::DeviceInts values(kCount), total(1), arch(1);
  values.Write(numbers.data());

  Sum<<<(kCount + kThreads - 1) / kThreads, kThreads>>>(values.data(), kCount, total.data(), arch.data());
  check::FinishLaunch();

  check::RequireEqual(total.Read()[0], kCount * (kCount + 1) / 2, "the sum");
  return check::ReportSuccess("reduce", arch.Read()[0]);
}
