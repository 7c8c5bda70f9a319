/* The toolkit's crt/host_runtime.h, with references recorded here instead of in the runtime, and their settings sent
 * before each launch. nvcc's last pass reads this file twice, and its generated code defines
 * __NV_CUBIN_HANDLE_STORAGE__ before the second time. */
#pragma GCC system_header
#include_next <crt/host_runtime.h>

#if defined(__NV_CUBIN_HANDLE_STORAGE__) && !defined(NVCC_SHIM_TEXTURE_HOST_RUNTIME_H)
#define NVCC_SHIM_TEXTURE_HOST_RUNTIME_H
#include "../../common/record.h"

#undef __cudaRegisterTexture
#undef __cudaRegisterSurface
#define __cudaRegisterTexture(handle, host, deviceName, sourceName, type, readsNormalized, external) \
  NVCC_SHIM_RECORD(nvccShimTexture, host, (const char*)(deviceName), nvccShimKernelOfThisFile(), type, readsNormalized)
#define __cudaRegisterSurface(handle, host, deviceName, sourceName, type, external) \
  NVCC_SHIM_RECORD(nvccShimSurface, host, (const char*)(deviceName), nvccShimKernelOfThisFile(), type, 0)

/* Every <<<...>>> passes through this call, and goes no further if it fails. */
#define __cudaPopCallConfiguration(...) \
  (__cudaPopCallConfiguration(__VA_ARGS__) == cudaSuccess ? nvccShimSendChangedSettings() : cudaErrorUnknown)

__attribute__((destructor)) static void nvccShimOnUnload() { nvccShimForgetBindings(); }

#endif
