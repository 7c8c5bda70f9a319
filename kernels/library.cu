// A shared library with a kernel inside; library_main.cpp calls it.
//   nvcc -shared -Xcompiler -fPIC library.cu -o liblibrary.so
#include "check.cuh"

__global__ void Square(int* values, int* arch) {
  values[threadIdx.x] *= values[threadIdx.x];
  if (threadIdx.x == 0) *arch = check::RunningArch();
}

// Squares up to 1024 values in place and returns the architecture that the kernel ran as.
extern "C" int SquareOnGpu(int* values, int count) {
  check::DeviceInts device_values(count), arch(1);
  device_values.Write(values);

  Square<<<1, count>>>(device_values.data(), arch.data());
  check::FinishLaunch();

  const std::vector<int> squares = device_values.Read();
  for (int i = 0; i < count; ++i) values[i] = squares[i];
  return arch.Read()[0];
}
