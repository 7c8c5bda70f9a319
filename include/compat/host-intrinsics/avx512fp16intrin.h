/* gcc's avx512fp16intrin.h, which needs the type _Float16. The nvcc of CUDA 11 lacks that type, so there CUDA source
 * goes without this header. The libcu++ of early CUDA 12 hides the type behind a macro, which is set aside here. */
#pragma GCC system_header

#if !defined(__NVCC__) || !defined(__CUDACC__)
#include_next <avx512fp16intrin.h>
#elif __CUDACC_VER_MAJOR__ >= 12
#pragma push_macro("_Float16")
#undef _Float16
#include_next <avx512fp16intrin.h>
#pragma pop_macro("_Float16")
#endif
