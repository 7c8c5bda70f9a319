/* CUDA 11 read a bound reference's fields at every launch, and programs rely on it: they bind once and then switch
 * the filter. crt/host_runtime.h hooks <<<...>>>, and this file hooks the functions that launch. */
#ifndef NVCC_SHIM_TEXTURE_LAUNCH_H
#define NVCC_SHIM_TEXTURE_LAUNCH_H

#include "bindings.h"
#include "errors.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The id of the context in which this thread would launch. */
static __inline__ cudaError_t nvccShimLaunchContext(unsigned long long* context) {
  int device;
  if (nvccShimDriver1.CtxGetId(0, context) == cudaSuccess) return cudaSuccess;
  /* A new thread has no context until the runtime gives it one. */
  NVCC_SHIM_TRY(cudaGetDevice(&device));
  NVCC_SHIM_TRY(cudaSetDevice(device));
  return nvccShimDriver1.CtxGetId(0, context);
}

/* Brings the driver up to date with the textures that are bound in this context. It calls nothing if none changed. */
static __inline__ cudaError_t nvccShimSendChangedSettings(void) {
  struct nvccShimBinding* binding;
  cudaError_t status = cudaSuccess;
  unsigned long long context;
  if (!__atomic_load_n(&nvccShimBindings1.first, __ATOMIC_RELAXED)) return cudaSuccess;
  nvccShimLock(&nvccShimBindings1.locked);
  for (binding = nvccShimBindings1.first; binding && status == cudaSuccess; binding = binding->next) {
    if (!nvccShimHasChanged(binding)) continue;
    status = nvccShimLaunchContext(&context);
    if (status == cudaSuccess && binding->context == context) status = nvccShimSendSettings(binding);
  }
  nvccShimUnlock(&nvccShimBindings1.locked);
  return nvccShimReport(status);
}

/* The templates of cuda_runtime.h take these names from the macros too. If it came first, they would be lost. */
#ifndef __CUDA_RUNTIME_H__

static __inline__ cudaError_t nvccShimLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                                   size_t shared, cudaStream_t stream) {
  NVCC_SHIM_TRY(nvccShimSendChangedSettings());
  return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

static __inline__ cudaError_t nvccShimLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block,
                                                              void** arguments, size_t shared, cudaStream_t stream) {
  NVCC_SHIM_TRY(nvccShimSendChangedSettings());
  return cudaLaunchCooperativeKernel(kernel, grid, block, arguments, shared, stream);
}

static __inline__ cudaError_t nvccShimLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                                      void** arguments) {
  NVCC_SHIM_TRY(nvccShimSendChangedSettings());
  return cudaLaunchKernelExC(config, kernel, arguments);
}

/* With a per-thread default stream the toolkit renames these, and the functions above have used those names. */
#undef cudaLaunchKernel
#undef cudaLaunchCooperativeKernel
#undef cudaLaunchKernelExC
#define cudaLaunchKernel nvccShimLaunchKernel
#define cudaLaunchCooperativeKernel nvccShimLaunchCooperativeKernel
#define cudaLaunchKernelExC nvccShimLaunchKernelExC

#endif

#ifdef __cplusplus
}
#endif

#endif
