// Each file that includes this has a texture of its own by this name.
#include <cuda_texture_types.h>
#include <texture_fetch_functions.h>

static texture<float> perFile;

static __global__ void readPerFile(float* out) { *out = tex1Dfetch(perFile, 0); }

static float* filledWith(float value) {
  float* address = 0;
  cudaMalloc(&address, sizeof value);
  cudaMemcpy(address, &value, sizeof value, cudaMemcpyHostToDevice);
  return address;
}

static float result(void (*kernel)(float*)) {
  float value = -1, *out = filledWith(-2);
  kernel<<<1, 1>>>(out);
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}
