/* The launch in three steps that CUDA 10.1 removed: cudaConfigureCall, cudaSetupArgument and cudaLaunch. */
#ifndef NVCC_SHIM_OLD_LAUNCH_H
#define NVCC_SHIM_OLD_LAUNCH_H

#ifdef __cplusplus
#define NVCC_SHIM_OR_ZERO = 0
extern "C" {
#else
#define NVCC_SHIM_OR_ZERO
#endif

enum { nvccShimMostArgumentBytes = 4096 };

struct nvccShimLaunch {
  struct nvccShimLaunch* outer; /* Working out an argument may take a launch of its own. */
  uint3 grid, block;
  size_t shared, argumentBytes;
  cudaStream_t stream;
  char arguments[nvccShimMostArgumentBytes];
};

__attribute__((weak, visibility("default"))) __thread struct nvccShimLaunch* nvccShimConfiguredLaunch1;

static __inline__ cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared NVCC_SHIM_OR_ZERO,
                                                cudaStream_t stream NVCC_SHIM_OR_ZERO) {
  struct nvccShimLaunch* launch = (struct nvccShimLaunch*)__builtin_calloc(1, sizeof *launch);
  if (!launch) return cudaErrorMemoryAllocation;
  launch->outer = nvccShimConfiguredLaunch1;
  __builtin_memcpy(&launch->grid, &grid, sizeof grid);
  __builtin_memcpy(&launch->block, &block, sizeof block);
  launch->shared = shared;
  launch->stream = stream;
  nvccShimConfiguredLaunch1 = launch;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaSetupArgument(const void* argument, size_t size, size_t offset) {
  struct nvccShimLaunch* launch = nvccShimConfiguredLaunch1;
  if (!launch) return cudaErrorMissingConfiguration;
  if (size > nvccShimMostArgumentBytes || offset > nvccShimMostArgumentBytes - size) return cudaErrorInvalidValue;
  __builtin_memcpy(launch->arguments + offset, argument, size);
  if (launch->argumentBytes < offset + size) launch->argumentBytes = offset + size;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaLaunch(const void* kernel) {
  struct nvccShimLaunch* launch = nvccShimConfiguredLaunch1;
  void* parameters[nvccShimMostArgumentBytes];
  size_t count, offset = 0, size = 0;
  dim3 grid, block;
  cudaError_t status = cudaSuccess;
  if (!launch) return cudaErrorMissingConfiguration;
  nvccShimConfiguredLaunch1 = launch->outer;
  /* A parameter that the program has not set up gets zeros. */
  for (count = 0; count < nvccShimMostArgumentBytes; ++count)
    parameters[count] = launch->arguments + launch->argumentBytes;
  for (count = 0; status == cudaSuccess && offset + size < launch->argumentBytes; ++count) {
    status = cudaFuncGetParamInfo(kernel, count, &offset, &size);
    parameters[count] = launch->arguments + offset;
  }
  __builtin_memcpy((void*)&grid, &launch->grid, sizeof grid);
  __builtin_memcpy((void*)&block, &launch->block, sizeof block);
  if (status == cudaSuccess) status = cudaLaunchKernel(kernel, grid, block, parameters, launch->shared, launch->stream);
  __builtin_free(launch);
  return status;
}

#ifdef __cplusplus
}

extern "C++" {
template <class T>
static __inline__ cudaError_t cudaSetupArgument(T argument, size_t offset) {
  return cudaSetupArgument(&argument, sizeof argument, offset);
}

template <class T>
static __inline__ cudaError_t cudaLaunch(T* kernel) {
  return cudaLaunch((const void*)kernel);
}
}
#endif

#endif
