/* What CUDA source had without an #include, and lost before CUDA 12. */
#pragma once
#pragma GCC system_header

#undef __CUDACC_VER__
#define __CUDACC_VER__ (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)

static __device__ __forceinline__ void syncthreads() { __syncthreads(); }
