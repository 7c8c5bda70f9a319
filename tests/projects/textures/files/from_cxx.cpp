extern "C" {
#include <cuda_runtime_api.h>
}
#include <cuda_runtime.h>

// These names are free outside CUDA source.
unsigned texture, surface;

int bindFromCxx(const void* symbol, const float* address) {
  const textureReference* reference;
  const cudaChannelFormatDesc desc = cudaCreateChannelDesc<float>();
  if (cudaGetTextureReference(&reference, symbol) != cudaSuccess) return -1;
  return cudaBindTexture(0, reference, address, &desc);
}
