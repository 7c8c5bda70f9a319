// Shared by the programs here. Each prints what it saw, and must print the same as its build with CUDA 11.8.
#include <stdio.h>
#include <stdlib.h>

#include <vector>

#define MUST(call)                                                            \
  do {                                                                        \
    const cudaError_t status = (call);                                        \
    if (status != cudaSuccess) {                                              \
      printf("line %d: %s: %s\n", __LINE__, #call, cudaGetErrorName(status)); \
      exit(1);                                                                \
    }                                                                         \
  } while (0)

enum { kSide = 16, kLevels = 3 };

// The same bytes on every run. Read as halves or floats, they are ordinary finite numbers.
inline std::vector<unsigned char> noise(size_t size, unsigned seed) {
  std::vector<unsigned char> bytes(size);
  for (size_t i = 0; i < size; ++i) {
    seed = seed * 1664525u + 1013904223u;
    bytes[i] = i % 2 ? (seed >> 24 & 0x83) | 0x3c : seed >> 24;
  }
  return bytes;
}

inline unsigned long long hashOf(const std::vector<unsigned char>& bytes) {
  unsigned long long hash = 0;
  for (size_t i = 0; i < bytes.size(); ++i) hash = (hash + bytes[i]) * 1099511628211ull;
  return hash;
}

inline unsigned long long hashOnDevice(const void* address, size_t size) {
  std::vector<unsigned char> bytes(size);
  MUST(cudaMemcpy(&bytes[0], address, size, cudaMemcpyDeviceToHost));
  return hashOf(bytes);
}

template <class T>
T* upload(const std::vector<T>& values) {
  T* copy = 0;
  MUST(cudaMalloc(&copy, values.size() * sizeof(T)));
  MUST(cudaMemcpy(copy, &values[0], values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

// The array that a type of texture or surface needs. Both kinds number their types alike.
struct Shape {
  cudaExtent extent;
  unsigned flags;

  explicit Shape(int type) : extent(make_cudaExtent(kSide, kSide, 0)), flags(0) {
    if (type == cudaTextureType1D || type == cudaTextureType1DLayered) extent.height = 0;
    if (type == cudaTextureType3D) extent.depth = kSide;
    if (type == cudaTextureType1DLayered || type == cudaTextureType2DLayered)
      extent.depth = 2, flags = cudaArrayLayered;
    if (type == cudaTextureTypeCubemap) extent.depth = 6, flags = cudaArrayCubemap;
    if (type == cudaTextureTypeCubemapLayered) extent.depth = 12, flags = cudaArrayCubemap | cudaArrayLayered;
  }
};

// Fills an array with noise, or reads it. Returns the bytes either way.
inline std::vector<unsigned char> copyArray(cudaArray_t array, cudaMemcpyKind direction, unsigned seed = 1) {
  cudaChannelFormatDesc desc;
  cudaMemcpy3DParms copy = cudaMemcpy3DParms();
  MUST(cudaArrayGetInfo(&desc, &copy.extent, 0, array));
  if (copy.extent.height == 0) copy.extent.height = 1;
  if (copy.extent.depth == 0) copy.extent.depth = 1;
  const size_t row = copy.extent.width * (desc.x + desc.y + desc.z + desc.w) / 8;
  std::vector<unsigned char> bytes = noise(row * copy.extent.height * copy.extent.depth, seed);
  const bool filling = direction == cudaMemcpyHostToDevice;
  (filling ? copy.srcPtr : copy.dstPtr) = make_cudaPitchedPtr(&bytes[0], row, row, copy.extent.height);
  (filling ? copy.dstArray : copy.srcArray) = array;
  copy.kind = direction;
  MUST(cudaMemcpy3D(&copy));
  return bytes;
}

inline cudaArray_t noisyArray(int type, cudaChannelFormatDesc desc, unsigned flags = 0) {
  const Shape shape(type);
  cudaArray_t array;
  MUST(cudaMalloc3DArray(&array, &desc, shape.extent, shape.flags | flags));
  copyArray(array, cudaMemcpyHostToDevice);
  return array;
}

inline cudaMipmappedArray_t noisyLevels(int type, cudaChannelFormatDesc desc) {
  const Shape shape(type);
  cudaMipmappedArray_t levels;
  MUST(cudaMallocMipmappedArray(&levels, &desc, shape.extent, kLevels, shape.flags));
  for (int i = 0; i < kLevels; ++i) {
    cudaArray_t level;
    MUST(cudaGetMipmappedArrayLevel(&level, levels, i));
    copyArray(level, cudaMemcpyHostToDevice, i + 2);
  }
  return levels;
}
