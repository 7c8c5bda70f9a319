/* CUDA 12 removed this header. Its contents now come with cuda_runtime.h, which nvcc includes by itself. */
#pragma GCC system_header
#if __has_include_next(<texture_fetch_functions.h>)
#include_next <texture_fetch_functions.h>
#endif
