/* The toolkit's cuda_runtime.h, with the reference templates. As on CUDA 11 only CUDA source gets those, so a host
 * file may still call something of its own `texture`. */
#pragma GCC system_header
#include "../common/runtime_first.h"

/* This must stay second. */
#include_next <cuda_runtime.h>

#if defined(NVCC_SHIM_TEXTURE_BIND_H) && defined(__CUDACC__) && defined(__cplusplus)
#include "nvcc_shim_textures/fetch.h"
#include "nvcc_shim_textures/surface_access.h"
#endif
