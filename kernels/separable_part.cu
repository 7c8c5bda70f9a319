// The device function and variable that separable_main.cu reaches through the device link.

__device__ int offset = 0;

__device__ int SquarePlusOffset(int value) { return value * value + offset; }
