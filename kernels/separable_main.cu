// Uses a device function and a device variable of another file, which needs a device link.
//   nvcc -dc separable_main.cu separable_part.cu
//   nvcc separable_main.o separable_part.o -o separable
#include "check.cuh"

extern __device__ int offset;
__device__ int SquarePlusOffset(int value);

constexpr int kCount = 128;
constexpr int kOffset = 5;

// Reads the variable here as well, so both files must agree on its address.
__global__ void Tabulate(int* values, int* arch) {
  values[threadIdx.x] = SquarePlusOffset(threadIdx.x) + offset;
  if (threadIdx.x == 0) *arch = check::RunningArch();
}

int main() {
  check::DeviceInts values(kCount), arch(1);
  CHECK(cudaMemcpyToSymbol(offset, &kOffset, sizeof kOffset));

  Tabulate<<<1, kCount>>>(values.data(), arch.data());
  check::FinishLaunch();

  const std::vector<int> results = values.Read();
  for (int i = 0; i < kCount; ++i) check::RequireEqual(results[i], i * i + 2 * kOffset, "a square plus offsets");
  return check::ReportSuccess("separable", arch.Read()[0]);
}
