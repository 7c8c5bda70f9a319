/* The toolkit's cuda_runtime_api.h, with the names that the runtime lost before CUDA 13. */
#pragma GCC system_header
#include_next <cuda_runtime_api.h>

#if CUDART_VERSION >= 11000 && !defined(__CUDA_INTERNAL_COMPILATION__)
#include "nvcc_shim/old_runtime.h"
#endif
