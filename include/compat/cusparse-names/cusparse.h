/* The toolkit's cusparse.h, with the functions that CUDA 11 and 12 removed. They are carried out by the generic
 * interface, whose triangular solver came with CUDA 11.3. */
#pragma GCC system_header
#include_next <cusparse.h>

#if CUSPARSE_VERSION >= 11600 && !defined(NVCC_SHIM_CUSPARSE_NAMES)
#define NVCC_SHIM_CUSPARSE_NAMES

#include "nvcc_shim/sparse_of_cuda_10.h"
#if CUSPARSE_VERSION >= 12000
#include "nvcc_shim/sparse_of_cuda_11.h"
#endif

#endif
