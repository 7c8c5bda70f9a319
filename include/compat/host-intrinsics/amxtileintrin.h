/* gcc's amxtileintrin.h. Since gcc 11.5, 12.4 and 13.3 it calls two built-in functions that nvcc knows only from 12.6,
 * so in CUDA source the instructions stand in for them. */
#pragma GCC system_header

#if defined(__NVCC__) && defined(__CUDACC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1206
#define __builtin_ia32_ldtilecfg(config) __asm__ volatile("ldtilecfg (%0)" : : "r"(config) : "memory")
#define __builtin_ia32_sttilecfg(config) __asm__ volatile("sttilecfg (%0)" : : "r"(config) : "memory")
#endif

#include_next <amxtileintrin.h>
