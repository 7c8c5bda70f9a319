/* The toolkit's cuda_runtime_api.h, in which a string may name a symbol, as it could before CUDA 5.
 *
 * A wrapper may be reached more than once on the way to the toolkit's file, so none has an include guard. nvcc's last
 * pass already holds the functions, and clang's CUDA mode (__CUDA__) registers its variables in another way. */
#pragma GCC system_header
#include_next <cuda_runtime_api.h>

#if CUDART_VERSION >= 11000 && !defined(__CUDA_INTERNAL_COMPILATION__) && !defined(__CUDA__)
#include "nvcc_shim_symbols/calls.h"
#endif
