// Every read and write of every type of surface, with texels of every size and every boundary mode.
#include "support.h"

enum { kPoints = kSide + 8, kOutputBytes = kPoints * 3 * sizeof(float4) };

typedef void (*Kernel)(void*, cudaSurfaceBoundaryMode);
static void* output;

struct Pair {
  short first, second;
};

// Threads read row 1 and write rows 2 and 3, or halves of the only row. Some read outside unless that would trap.
#define DEFINE_SURFACE(type, from, to, toSized)                                                             \
  surface<void, cudaSurfaceType##type> surface##type;                                                       \
  template <class T>                                                                                        \
  __global__ void access##type(void* out, cudaSurfaceBoundaryMode mode) {                                   \
    const int i = threadIdx.x, size = sizeof(T);                                                            \
    int x = (mode == cudaBoundaryModeTrap ? i % kSide : i - 4) * size;                                      \
    T* values = static_cast<T*>(out) + 3 * i;                                                               \
    values[0] = surf##type##read<T>(surface##type, LIST from, mode);                                        \
    surf##type##read(values + 1, surface##type, LIST from, mode);                                           \
    surf##type##read(values + 2, surface##type, LIST from, size, mode);                                     \
    __syncthreads();                                                                                        \
    x = (kSide - 1 - i) * size;                                                                             \
    if (i < kSide / 2) surf##type##write(values[0], surface##type, LIST to);                                \
    if (i >= kSide / 2 && i < kSide) surf##type##write(values[0], surface##type, LIST toSized, size, mode); \
  }
#define LIST(...) __VA_ARGS__

DEFINE_SURFACE(1D, (x), (x), (x))
DEFINE_SURFACE(1DLayered, (x, 1), (x, 0), (x, 1))
DEFINE_SURFACE(2D, (x, 1), (x, 2), (x, 3))
DEFINE_SURFACE(2DLayered, (x, 1, 1), (x, 2, 0), (x, 3, 1))
DEFINE_SURFACE(3D, (x, 1, 5), (x, 2, 6), (x, 3, 7))
DEFINE_SURFACE(Cubemap, (x, 1, 5), (x, 2, 4), (x, 3, 0))
DEFINE_SURFACE(CubemapLayered, (x, 1, 11), (x, 2, 7), (x, 3, 0))

template <int type>
static void trySurface(const char* name, Kernel kernel, const surface<void, type>& s, cudaChannelFormatDesc desc) {
  for (int mode = 0; mode < 3; ++mode) {
    const cudaArray_t array = noisyArray(type, desc, cudaArraySurfaceLoadStore);
    MUST(mode ? cudaBindSurfaceToArray(s, array) : cudaBindSurfaceToArray(s, array, desc));
    MUST(cudaMemset(output, 0, kOutputBytes));
    kernel<<<1, kPoints>>>(output, cudaSurfaceBoundaryMode(mode));
    MUST(cudaGetLastError());
    const unsigned long long read = hashOnDevice(output, kOutputBytes);
    printf("%s boundary=%d: read %016llx, wrote %016llx\n", name, mode, read,
           hashOf(copyArray(array, cudaMemcpyDeviceToHost)));
    MUST(cudaFreeArray(array));
  }
}

#define TRY(type, T, Texel) trySurface(#type " " #T, access##type<T>, surface##type, cudaCreateChannelDesc<Texel>())
#define TRY_TYPE(type)     \
  TRY(type, char, char);   \
  TRY(type, short, short); \
  TRY(type, float, float); \
  TRY(type, double, int2); \
  TRY(type, float4, float4)

int main() {
  MUST(cudaMalloc(&output, kOutputBytes));
  TRY_TYPE(1D);
  TRY_TYPE(1DLayered);
  TRY_TYPE(2D);
  TRY_TYPE(2DLayered);
  TRY_TYPE(3D);
  TRY_TYPE(Cubemap);
  TRY_TYPE(CubemapLayered);
  TRY(2D, uchar2, uchar2);
  TRY(2D, uchar4, uchar4);
  TRY(2D, short4, short4);
  TRY(2D, longlong2, int4);
  TRY(2D, Pair, short2);
}
