/* texture<> and surface<>, and the C++ forms of the functions in bind.h. */
#ifndef NVCC_SHIM_TEXTURE_TEMPLATES_H
#define NVCC_SHIM_TEXTURE_TEMPLATES_H

#include "bind.h"

/* The runtime names no device module, but it names a kernel, and the driver knows that kernel's module. */
static __global__ void nvccShimEmptyKernel() {}
static inline const void* nvccShimKernelOfThisFile() { return (const void*)nvccShimEmptyKernel; }

template <class T, int type = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct __device_builtin_texture_type__ texture : textureReference {
  /* The other fields are zero, since a reference always has static storage. */
  __host__ texture(int isNormalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                   cudaTextureAddressMode addressing = cudaAddressModeClamp,
                   cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    normalized = isNormalized;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    channelDesc = desc;
  }
};

template <class T, int type = cudaSurfaceType1D>
struct __device_builtin_surface_type__ surface : surfaceReference {
  __host__ surface(cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) { channelDesc = desc; }
};

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTexture(size_t* offset, const texture<T, type, mode>& reference, const void* address,
                                          const cudaChannelFormatDesc& desc, size_t size = nvccShimWholeAllocation) {
  return cudaBindTexture(offset, &reference, address, &desc, size);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTexture(size_t* offset, const texture<T, type, mode>& reference, const void* address,
                                          size_t size = nvccShimWholeAllocation) {
  return cudaBindTexture(offset, &reference, address, &reference.channelDesc, size);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTexture2D(size_t* offset, const texture<T, type, mode>& reference,
                                            const void* address, const cudaChannelFormatDesc& desc, size_t width,
                                            size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, address, &desc, width, height, pitch);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTexture2D(size_t* offset, const texture<T, type, mode>& reference,
                                            const void* address, size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, address, &reference.channelDesc, width, height, pitch);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTextureToArray(const texture<T, type, mode>& reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc& desc) {
  return cudaBindTextureToArray(&reference, array, &desc);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTextureToArray(const texture<T, type, mode>& reference, cudaArray_const_t array) {
  cudaChannelFormatDesc stored;
  NVCC_SHIM_TRY(cudaGetChannelDesc(&stored, array));
  return cudaBindTextureToArray(&reference, array, &stored);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTextureToMipmappedArray(const texture<T, type, mode>& reference,
                                                          cudaMipmappedArray_const_t levels,
                                                          const cudaChannelFormatDesc& desc) {
  return cudaBindTextureToMipmappedArray(&reference, levels, &desc);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaBindTextureToMipmappedArray(const texture<T, type, mode>& reference,
                                                          cudaMipmappedArray_const_t levels) {
  cudaArray_t largest;
  cudaChannelFormatDesc stored;
  NVCC_SHIM_TRY(cudaGetMipmappedArrayLevel(&largest, levels, 0));
  NVCC_SHIM_TRY(cudaGetChannelDesc(&stored, largest));
  return cudaBindTextureToMipmappedArray(&reference, levels, &stored);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaUnbindTexture(const texture<T, type, mode>& reference) {
  return cudaUnbindTexture(&reference);
}

template <class T, int type, cudaTextureReadMode mode>
static inline cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const texture<T, type, mode>& reference) {
  return cudaGetTextureAlignmentOffset(offset, &reference);
}

template <class T, int type>
static inline cudaError_t cudaBindSurfaceToArray(const surface<T, type>& reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc& desc) {
  return cudaBindSurfaceToArray(&reference, array, &desc);
}

template <class T, int type>
static inline cudaError_t cudaBindSurfaceToArray(const surface<T, type>& reference, cudaArray_const_t array) {
  cudaChannelFormatDesc stored;
  NVCC_SHIM_TRY(cudaGetChannelDesc(&stored, array));
  return cudaBindSurfaceToArray(&reference, array, &stored);
}

#endif
