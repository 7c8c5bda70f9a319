/* gcc's avx512bf16intrin.h. The nvcc of CUDA 12.2 and 12.3 knows gcc 12's conversions to bfloat16 only by the names
 * that gcc 13 gave them, so there CUDA source goes without this header. */
#pragma GCC system_header

#if !(defined(__NVCC__) && defined(__CUDACC__) && __GNUC__ == 12 && __CUDACC_VER_MAJOR__ == 12 && \
      (__CUDACC_VER_MINOR__ == 2 || __CUDACC_VER_MINOR__ == 3))
#include_next <avx512bf16intrin.h>
#endif
