#include <cuda_runtime.h>

int setFromC(const char* name, int value) {
  return cudaMemcpyToSymbol(name, &value, sizeof value, 0, cudaMemcpyHostToDevice);
}
