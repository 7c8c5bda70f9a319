// The sources that the build-system projects share. The program says what built it, and needs no GPU.

__device__ int twice(int x);
#ifndef __CUDACC_RDC__
__device__ int twice(int x) { return 2 * x; }
#endif

__global__ void kernel(int* p) { *p = twice(*p); }

extern "C" int nvcc_version() { return __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10; }
extern "C" int host_compiler_version() { return __GNUC__; }
