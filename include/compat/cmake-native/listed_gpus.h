/* CMake resolves the architecture "native" by running a small program that lists this machine's GPUs. Put before that
 * program alone, this header makes it list the target GPUs, which the shim gives as NVCC_SHIM_LISTED_GPUS. */
#pragma GCC system_header
#include <cuda_runtime.h>

static const int nvcc_shim_listed_gpus[] = {NVCC_SHIM_LISTED_GPUS};

static inline cudaError_t nvcc_shim_count_gpus(int* count) {
  *count = sizeof nvcc_shim_listed_gpus / sizeof nvcc_shim_listed_gpus[0];
  return cudaSuccess;
}

static inline cudaError_t nvcc_shim_describe_gpu(cudaDeviceProp* properties, int device) {
  properties->major = nvcc_shim_listed_gpus[device] / 10;
  properties->minor = nvcc_shim_listed_gpus[device] % 10;
  return cudaSuccess;
}

#undef cudaGetDeviceProperties
#define cudaGetDeviceCount nvcc_shim_count_gpus
#define cudaGetDeviceProperties nvcc_shim_describe_gpu
