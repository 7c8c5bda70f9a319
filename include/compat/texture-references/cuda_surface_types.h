/* CUDA 12 removed this header. Its contents now come with cuda_runtime.h, which nvcc includes by itself. */
#pragma GCC system_header
#if __has_include_next(<cuda_surface_types.h>)
#include_next <cuda_surface_types.h>
#endif
