// The device side of a PyTorch extension of 2019.
#include <THC/THCAtomics.cuh>
#include <THC/THCDeviceUtils.cuh>

__global__ void count_blocks(int64_t* total, int size) { atomicAdd(total, int64_t(THCCeilDiv(size, 64))); }
