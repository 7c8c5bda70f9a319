// A driver of CUDA 12.0 refuses to look up functions for a later runtime. Linked with --wrap, this acts like one.
#include "support.h"

extern "C" cudaError_t __wrap_cudaDriverGetVersion(int* version) {
  *version = 12000;
  return cudaSuccess;
}

extern "C" cudaError_t __wrap_cudaGetDriverEntryPoint() { return cudaErrorInvalidValue; }

texture<float> line;
__global__ void readLine(float* out) { *out = tex1Dfetch(line, 1); }

int main() {
  float *out = upload(std::vector<float>(1, 0)), value = 0;
  MUST(cudaBindTexture(0, line, upload(std::vector<float>(4, 21))));
  readLine<<<1, 1>>>(out);
  MUST(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
  return value != 21;
}
