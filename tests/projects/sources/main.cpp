#include <cuda_runtime_api.h>

#include <cstdio>

extern "C" int nvcc_version();
extern "C" int host_compiler_version();

int main() {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
  // CUDA 12's headers turn this into a symbol that no other major version has.
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  std::printf(R"({"nvcc": %d, "headers": %d, "runtime": %d, "gcc": %d})", nvcc_version(), CUDART_VERSION, runtime,
              host_compiler_version());
}
