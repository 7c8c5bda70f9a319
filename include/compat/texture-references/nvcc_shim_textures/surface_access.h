/* The reads and writes of a surface reference. They move plain bytes, so any type of 1, 2, 4, 8 or 16 bytes will do. */
#ifndef NVCC_SHIM_SURFACE_ACCESS_H
#define NVCC_SHIM_SURFACE_ACCESS_H

#include "fetch.h"

/* A type of that size which the intrinsics know. Other sizes do not compile. */
template <int size>
struct nvccShimBytes;

#define NVCC_SHIM_BYTES(T)          \
  template <>                       \
  struct nvccShimBytes<sizeof(T)> { \
    typedef T Type;                 \
  };
NVCC_SHIM_BYTES(unsigned char)
NVCC_SHIM_BYTES(unsigned short)
NVCC_SHIM_BYTES(unsigned int)
NVCC_SHIM_BYTES(uint2)
NVCC_SHIM_BYTES(uint4)

/* Calls the instance of `function` for a size that is only known as an argument. */
#define NVCC_SHIM_FOR_SIZE(size, function, ...) \
  if (size == 1) function<1>(__VA_ARGS__);      \
  if (size == 2) function<2>(__VA_ARGS__);      \
  if (size == 4) function<4>(__VA_ARGS__);      \
  if (size == 8) function<8>(__VA_ARGS__);      \
  if (size == 16) function<16>(__VA_ARGS__)

/* Defines every read and write of one type of surface. `place` declares the coordinates, and `at` names them. */
/* clang-format off */
#define NVCC_SHIM_SURFACE(type, place, at)                                                                            \
  template <int size>                                                                                                 \
  static __device__ __forceinline__ void nvccShimRead(void* to, surface<void, cudaSurfaceType##type> source,          \
                                                      NVCC_SHIM_LIST place, cudaSurfaceBoundaryMode mode) {           \
    typename nvccShimBytes<size>::Type bytes;                                                                         \
    NVCC_SHIM_INTRINSIC("__isurf" #type "read", &bytes, source, NVCC_SHIM_LIST at, mode);                             \
    memcpy(to, &bytes, size);                                                                                         \
  }                                                                                                                   \
  template <int size>                                                                                                 \
  static __device__ __forceinline__ void nvccShimWrite(const void* from, surface<void, cudaSurfaceType##type> target, \
                                                       NVCC_SHIM_LIST place, cudaSurfaceBoundaryMode mode) {          \
    typename nvccShimBytes<size>::Type bytes;                                                                         \
    memcpy(&bytes, from, size);                                                                                       \
    NVCC_SHIM_INTRINSIC("__isurf" #type "write_v2", &bytes, target, NVCC_SHIM_LIST at, mode);                         \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  static __device__ __forceinline__ T surf##type##read(surface<void, cudaSurfaceType##type> source,                   \
      NVCC_SHIM_LIST place, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                    \
    T value;                                                                                                          \
    nvccShimRead<sizeof(T)>(&value, source, NVCC_SHIM_LIST at, mode);                                                 \
    return value;                                                                                                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  static __device__ __forceinline__ void surf##type##read(T* value, surface<void, cudaSurfaceType##type> source,      \
      NVCC_SHIM_LIST place, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                    \
    *value = surf##type##read<T>(source, NVCC_SHIM_LIST at, mode);                                                    \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  static __device__ __forceinline__ void surf##type##read(T* value, surface<void, cudaSurfaceType##type> source,      \
      NVCC_SHIM_LIST place, int size, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                          \
    NVCC_SHIM_FOR_SIZE(size, nvccShimRead, value, source, NVCC_SHIM_LIST at, mode);                                   \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  static __device__ __forceinline__ void surf##type##write(T value, surface<void, cudaSurfaceType##type> target,      \
      NVCC_SHIM_LIST place, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                    \
    nvccShimWrite<sizeof(T)>(&value, target, NVCC_SHIM_LIST at, mode);                                                \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  static __device__ __forceinline__ void surf##type##write(T value, surface<void, cudaSurfaceType##type> target,      \
      NVCC_SHIM_LIST place, int size, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                          \
    NVCC_SHIM_FOR_SIZE(size, nvccShimWrite, &value, target, NVCC_SHIM_LIST at, mode);                                 \
  }
/* clang-format on */

NVCC_SHIM_SURFACE(1D, (int x), (x))
NVCC_SHIM_SURFACE(1DLayered, (int x, int layer), (x, layer))
NVCC_SHIM_SURFACE(2D, (int x, int y), (x, y))
NVCC_SHIM_SURFACE(2DLayered, (int x, int y, int layer), (x, y, layer))
NVCC_SHIM_SURFACE(3D, (int x, int y, int z), (x, y, z))
NVCC_SHIM_SURFACE(Cubemap, (int x, int y, int face), (x, y, face))
NVCC_SHIM_SURFACE(CubemapLayered, (int x, int y, int layerFace), (x, y, layerFace))

#endif
