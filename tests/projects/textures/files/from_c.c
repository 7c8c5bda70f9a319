#include <cuda_runtime_api.h>

int bindFromC(const struct textureReference* reference, const float* address) {
  const struct cudaChannelFormatDesc desc = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  size_t offset = 1;
  if (cudaBindTexture(0, reference, address, &desc, sizeof *address) != cudaSuccess) return -1;
  if (cudaGetTextureAlignmentOffset(&offset, reference) != cudaSuccess) return -2;
  return (int)offset;
}
