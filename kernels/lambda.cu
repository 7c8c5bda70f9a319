// Passes a capturing __device__ lambda to a kernel template.
//   nvcc --expt-extended-lambda lambda.cu -o lambda
#include "check.cuh"

constexpr int kCount = 128;

template <typename Function>
__global__ void Tabulate(Function function, int* values, int* arch) {
  values[threadIdx.x] = function(threadIdx.x);
  if (threadIdx.x == 0) *arch = check::RunningArch();
}

void FillWithMultiples(int factor, int* values, int* arch) {
  Tabulate<<<1, kCount>>>([factor] __device__(int index) { return factor * index; }, values, arch);
  check::FinishLaunch();
}

int main() {
  check::DeviceInts values(kCount), arch(1);
  FillWithMultiples(7, values.data(), arch.data());

  const std::vector<int> multiples = values.Read();
  for (int i = 0; i < kCount; ++i) check::RequireEqual(multiples[i], 7 * i, "a multiple");
  return check::ReportSuccess("lambda", arch.Read()[0]);
}
