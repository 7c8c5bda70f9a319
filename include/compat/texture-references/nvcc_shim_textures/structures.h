/* The host side of a reference, laid out as on CUDA 11.8. This waits until the toolkit's own types have been read. */
#if !defined(NVCC_SHIM_TEXTURE_STRUCTURES_H) && defined(cudaTextureType1D) && \
    !defined(__CUDA_INTERNAL_COMPILATION__) && !defined(__CUDA__)
#define NVCC_SHIM_TEXTURE_STRUCTURES_H

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned int maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias;
  float minMipmapLevelClamp;
  float maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  int __cudaReserved[14];
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#endif
