/* The toolkit's crt/host_runtime.h, with each variable recorded as the runtime learns of it. nvcc's last pass reads
 * this file twice, and its generated code defines __NV_CUBIN_HANDLE_STORAGE__ before the second time. */
#pragma GCC system_header
#include_next <crt/host_runtime.h>

#ifdef __NV_CUBIN_HANDLE_STORAGE__
#include "../../common/record.h"

#define NVCC_SHIM_RECORD_AND_REGISTER(kind, function, handle, host, deviceName, ...) \
  do {                                                                               \
    NVCC_SHIM_RECORD(kind, host, (const char*)(deviceName), 0, 0, 0);                \
    function(handle, host, deviceName, __VA_ARGS__);                                 \
  } while (0)

#define __cudaRegisterVar(...) NVCC_SHIM_RECORD_AND_REGISTER(nvccShimVariable, __cudaRegisterVar, __VA_ARGS__)

/* For CUDA 11. On later toolkits texture-references defines these, whichever feature comes first. */
#ifndef __cudaRegisterTexture
#define __cudaRegisterTexture(...) NVCC_SHIM_RECORD_AND_REGISTER(nvccShimTexture, __cudaRegisterTexture, __VA_ARGS__)
#define __cudaRegisterSurface(...) NVCC_SHIM_RECORD_AND_REGISTER(nvccShimSurface, __cudaRegisterSurface, __VA_ARGS__)
#endif

#endif
