// Only for separable compilation, where kernel.cu needs it at the device link.
__device__ int twice(int x) { return 2 * x; }
