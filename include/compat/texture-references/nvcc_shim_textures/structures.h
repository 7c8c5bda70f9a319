/* The host side of a reference, laid out as on CUDA 11.8. Each waits until the toolkit's own types have been read. */
#if !defined(__CUDA_INTERNAL_COMPILATION__) && !defined(__CUDA__)

#if defined(cudaTextureType1D) && !defined(NVCC_SHIM_TEXTURE_REFERENCE)
#define NVCC_SHIM_TEXTURE_REFERENCE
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
#endif

#if defined(cudaSurfaceType1D) && !defined(NVCC_SHIM_SURFACE_REFERENCE)
#define NVCC_SHIM_SURFACE_REFERENCE
struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};
#endif

#endif
