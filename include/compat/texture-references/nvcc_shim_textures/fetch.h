/* The fetches from a texture reference. Each hands the reference to the compiler's intrinsic for texture objects. */
#ifndef NVCC_SHIM_TEXTURE_FETCH_H
#define NVCC_SHIM_TEXTURE_FETCH_H

#include "templates.h"

/* What a fetch and a gather return. A texel and read mode with no entry here cannot be fetched, and do not compile. */
template <class T, cudaTextureReadMode mode>
struct nvccShimTexel {};

#define NVCC_SHIM_TEXEL(T, mode, fetched, gathered) \
  template <>                                       \
  struct nvccShimTexel<T, mode> {                   \
    typedef fetched Fetched;                        \
    typedef gathered Gathered;                      \
  };

/* Three channels can be gathered but not fetched. */
#define NVCC_SHIM_TEXEL_OF_THREE(T, mode, gathered) \
  template <>                                       \
  struct nvccShimTexel<T, mode> {                   \
    typedef gathered Gathered;                      \
  };

#define NVCC_SHIM_PLAIN_TEXELS(scalar, vector)                              \
  NVCC_SHIM_TEXEL(scalar, cudaReadModeElementType, scalar, vector##4)       \
  NVCC_SHIM_TEXEL(vector##1, cudaReadModeElementType, vector##1, vector##4) \
  NVCC_SHIM_TEXEL(vector##2, cudaReadModeElementType, vector##2, vector##4) \
  NVCC_SHIM_TEXEL_OF_THREE(vector##3, cudaReadModeElementType, vector##4)   \
  NVCC_SHIM_TEXEL(vector##4, cudaReadModeElementType, vector##4, vector##4)

/* Integers of 8 and 16 bits can also be read as floats. */
#define NVCC_SHIM_SMALL_TEXELS(scalar, vector)                             \
  NVCC_SHIM_PLAIN_TEXELS(scalar, vector)                                   \
  NVCC_SHIM_TEXEL(scalar, cudaReadModeNormalizedFloat, float, float4)      \
  NVCC_SHIM_TEXEL(vector##1, cudaReadModeNormalizedFloat, float1, float4)  \
  NVCC_SHIM_TEXEL(vector##2, cudaReadModeNormalizedFloat, float2, float4)  \
  NVCC_SHIM_TEXEL_OF_THREE(vector##3, cudaReadModeNormalizedFloat, float4) \
  NVCC_SHIM_TEXEL(vector##4, cudaReadModeNormalizedFloat, float4, float4)

NVCC_SHIM_TEXEL(char, cudaReadModeElementType, char, char4)
NVCC_SHIM_TEXEL(char, cudaReadModeNormalizedFloat, float, float4)
NVCC_SHIM_SMALL_TEXELS(signed char, char)
NVCC_SHIM_SMALL_TEXELS(unsigned char, uchar)
NVCC_SHIM_SMALL_TEXELS(short, short)
NVCC_SHIM_SMALL_TEXELS(unsigned short, ushort)
NVCC_SHIM_PLAIN_TEXELS(int, int)
NVCC_SHIM_PLAIN_TEXELS(unsigned int, uint)
NVCC_SHIM_PLAIN_TEXELS(float, float)

#define NVCC_SHIM_LIST(...) __VA_ARGS__

/* The intrinsics exist only while device code is compiled. */
#ifdef __CUDA_ARCH__
#define NVCC_SHIM_INTRINSIC(...) __nv_tex_surf_handler(__VA_ARGS__)
#else
#define NVCC_SHIM_INTRINSIC(...)
#endif

/* Defines the function `name` for textures of one type. Its intrinsic is "__i", the name and the suffix. */
#define NVCC_SHIM_READER(Result, name, suffix, type, parameters, arguments)            \
  template <class T, cudaTextureReadMode mode>                                         \
  static __device__ __forceinline__ typename nvccShimTexel<T, mode>::Result name(      \
      texture<T, cudaTextureType##type, mode> source, NVCC_SHIM_LIST parameters) {     \
    typename nvccShimTexel<T, mode>::Result texel;                                     \
    NVCC_SHIM_INTRINSIC("__i" #name suffix, &texel, source, NVCC_SHIM_LIST arguments); \
    return texel;                                                                      \
  }

/* A plain fetch, and one from a given mipmap level. */
#define NVCC_SHIM_FETCH_AND_LOD(type, parameters, arguments)                                    \
  NVCC_SHIM_READER(Fetched, tex##type, "", type, parameters, arguments)                         \
  NVCC_SHIM_READER(Fetched, tex##type##Lod, "", type, (NVCC_SHIM_LIST parameters, float level), \
                   (NVCC_SHIM_LIST arguments, level))

/* Those two, and a fetch with gradients. The intrinsics take gradients that are vectors by address. */
#define NVCC_SHIM_LINE_FETCHES(type, parameters, arguments)                                             \
  NVCC_SHIM_FETCH_AND_LOD(type, parameters, arguments)                                                  \
  NVCC_SHIM_READER(Fetched, tex##type##Grad, "", type, (NVCC_SHIM_LIST parameters, float dx, float dy), \
                   (NVCC_SHIM_LIST arguments, dx, dy))
#define NVCC_SHIM_FETCHES(type, Gradient, parameters, arguments)                                                 \
  NVCC_SHIM_FETCH_AND_LOD(type, parameters, arguments)                                                           \
  NVCC_SHIM_READER(Fetched, tex##type##Grad, "_v2", type, (NVCC_SHIM_LIST parameters, Gradient dx, Gradient dy), \
                   (NVCC_SHIM_LIST arguments, &dx, &dy))

NVCC_SHIM_READER(Fetched, tex1Dfetch, "", 1D, (int x), (x))
NVCC_SHIM_READER(Gathered, tex2Dgather, "", 2D, (float x, float y, int channel = 0), (x, y, channel))
NVCC_SHIM_LINE_FETCHES(1D, (float x), (x))
NVCC_SHIM_LINE_FETCHES(1DLayered, (float x, int layer), (x, layer))
NVCC_SHIM_FETCHES(2D, float2, (float x, float y), (x, y))
NVCC_SHIM_FETCHES(2DLayered, float2, (float x, float y, int layer), (x, y, layer))
NVCC_SHIM_FETCHES(3D, float4, (float x, float y, float z), (x, y, z))
NVCC_SHIM_FETCHES(Cubemap, float4, (float x, float y, float z), (x, y, z))
NVCC_SHIM_FETCHES(CubemapLayered, float4, (float x, float y, float z, int layer), (x, y, z, layer))

#endif
