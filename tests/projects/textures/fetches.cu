// Every fetch from every type of texture, under every setting, and every type of texel.
#include "support.h"

enum { kPoints = 128, kOutputBytes = kPoints * 3 * sizeof(float4) };

// Coordinates from -0.5 to 1.5 times `scale`. They are exact, so that every compiler computes the same ones.
#define COORDINATES                                                                                    \
  const int i = threadIdx.x;                                                                           \
  const float x = (i - 32) * scale / 64, y = (i * 37 % 128 - 32) * scale / 64;                         \
  const float z = (i * 59 % 128 - 32) * scale / 64, level = i % 9 * 0.25f, slope = i % 7 * scale / 32; \
  (void)x, (void)y, (void)z, (void)level, (void)slope

typedef void (*Kernel)(void*, float);
static void* output;

template <class T>
__device__ void put(void* out, int column, T value) {
  static_cast<T*>(out)[column * kPoints + threadIdx.x] = value;
}

static void show(const char* name, const char* variant, Kernel kernel, const textureReference& t) {
  MUST(cudaMemset(output, 0, kOutputBytes));
  kernel<<<1, kPoints>>>(output, t.normalized ? 1 : kSide);
  MUST(cudaGetLastError());
  printf("%s %s normalized=%d filter=%d address=%d,%d,%d: %016llx\n", name, variant, t.normalized, t.filterMode,
         t.addressMode[0], t.addressMode[1], t.addressMode[2], hashOnDevice(output, kOutputBytes));
}

// The settings change while the texture stays bound.
static void sweep(const char* name, const char* variant, Kernel kernel, textureReference& t, bool filterable) {
  for (t.normalized = 0; t.normalized < 2; ++t.normalized) {
    for (int filter = 0; filter <= filterable; ++filter) {
      t.filterMode = t.mipmapFilterMode = cudaTextureFilterMode(filter);
      for (int mode = 0; mode < 4; ++mode) {
        for (int axis = 0; axis < 3; ++axis) t.addressMode[axis] = cudaTextureAddressMode((mode + axis) % 4);
        show(name, variant, kernel, t);
      }
    }
  }
  t.normalized = 1;
}

template <class T, int type, cudaTextureReadMode mode>
static void tryArrays(const char* name, Kernel kernel, texture<T, type, mode>& t, bool filterable) {
  MUST(cudaBindTextureToArray(t, noisyArray(type, t.channelDesc)));
  sweep(name, "array", kernel, t, filterable);
  t.maxMipmapLevelClamp = kLevels - 1;
  MUST(cudaBindTextureToMipmappedArray(t, noisyLevels(type, t.channelDesc)));
  sweep(name, "mipmaps", kernel, t, filterable);
  t.mipmapLevelBias = 0.5f;
  show(name, "bias", kernel, t);
  t.minMipmapLevelClamp = 0.75f;
  show(name, "clamp", kernel, t);
  t.disableTrilinearOptimization = 1;
  show(name, "trilinear", kernel, t);
  t.maxAnisotropy = 8;
  show(name, "anisotropy", kernel, t);
  t.sRGB = 1;
  show(name, "sRGB", kernel, t);
  MUST(cudaUnbindTexture(t));
}

#define DEFINE_TEXTURE(name, T, mode, type, dx, dy, ...)     \
  texture<T, cudaTextureType##type, mode> name;              \
  __global__ void fetch_##name(void* out, float scale) {     \
    COORDINATES;                                             \
    put(out, 0, tex##type(name, __VA_ARGS__));               \
    put(out, 1, tex##type##Lod(name, __VA_ARGS__, level));   \
    put(out, 2, tex##type##Grad(name, __VA_ARGS__, dx, dy)); \
  }

#define DEFINE_TYPE(type, ...)                                                     \
  DEFINE_TEXTURE(floats##type, float, cudaReadModeElementType, type, __VA_ARGS__)  \
  DEFINE_TEXTURE(shorts##type, short2, cudaReadModeElementType, type, __VA_ARGS__) \
  DEFINE_TEXTURE(colors##type, uchar4, cudaReadModeNormalizedFloat, type, __VA_ARGS__)

#define TRY_TYPE(type)                                                 \
  tryArrays("float " #type, fetch_floats##type, floats##type, true);   \
  tryArrays("short2 " #type, fetch_shorts##type, shorts##type, false); \
  tryArrays("uchar4 " #type, fetch_colors##type, colors##type, true)

#define SLOPES2 make_float2(slope, 0), make_float2(0, slope / 4)
#define SLOPES3 make_float4(slope, 0, 0, 0), make_float4(0, slope / 4, slope / 2, 0)
DEFINE_TYPE(1D, slope, slope / 4, x)
DEFINE_TYPE(1DLayered, slope, slope / 4, x, i % 2)
DEFINE_TYPE(2D, SLOPES2, x, y)
DEFINE_TYPE(2DLayered, SLOPES2, x, y, i % 2)
DEFINE_TYPE(3D, SLOPES3, x, y, z)
DEFINE_TYPE(Cubemap, SLOPES3, x, y, z)
DEFINE_TYPE(CubemapLayered, SLOPES3, x, y, z, i % 2)

template <class T, cudaTextureReadMode mode>
static void tryTexel(const char* name, Kernel kernel, texture<T, 1, mode>& line, texture<T, 2, mode>& plane,
                     cudaChannelFormatDesc desc) {
  const unsigned char* memory = upload(noise(kSide * 512, 7));
  MUST(cudaBindTexture(0, line, memory, desc, 100 * (desc.x + desc.y + desc.z + desc.w) / 8));
  MUST(cudaBindTextureToArray(plane, noisyArray(cudaTextureType2D, desc, cudaArrayTextureGather), desc));
  show(name, "array", kernel, plane);
  MUST(cudaBindTexture2D(0, plane, memory, desc, kSide, kSide, 512));
  show(name, "pitched", kernel, plane);
}

#define DEFINE_TEXEL(T, mode)                                                                            \
  texture<T, 1, cudaReadMode##mode> line_##T##mode;                                                      \
  texture<T, 2, cudaReadMode##mode> plane_##T##mode;                                                     \
  __global__ void fetch_##T##mode(void* out, float scale) {                                              \
    COORDINATES;                                                                                         \
    put(out, 0, tex1Dfetch<T>(line_##T##mode, i - 4));                                                   \
    put(out, 1, tex2D(plane_##T##mode, x, y));                                                           \
    put(static_cast<float4*>(out) + 2 * kPoints, 0, tex2Dgather(plane_##T##mode, x, y, sizeof(T) / 16)); \
  }

#define TRY_TEXEL(T, mode) \
  tryTexel(#T " " #mode, fetch_##T##mode, line_##T##mode, plane_##T##mode, cudaCreateChannelDesc<T>());

typedef signed char schar;
typedef unsigned char uchar;
#define WIDTHS(apply, T, mode) apply(T, mode) apply(T##1, mode) apply(T##2, mode) apply(T##4, mode)
#define SMALL_TEXELS(apply, mode)                                                                    \
  apply(schar, mode) WIDTHS(apply, char, mode) WIDTHS(apply, uchar, mode) WIDTHS(apply, short, mode) \
      WIDTHS(apply, ushort, mode)
#define ALL_TEXELS(apply)              \
  SMALL_TEXELS(apply, ElementType)     \
  SMALL_TEXELS(apply, NormalizedFloat) \
  WIDTHS(apply, int, ElementType) WIDTHS(apply, uint, ElementType) WIDTHS(apply, float, ElementType)

ALL_TEXELS(DEFINE_TEXEL)

int main() {
  MUST(cudaMalloc(&output, kOutputBytes));
  TRY_TYPE(1D);
  TRY_TYPE(1DLayered);
  TRY_TYPE(2D);
  TRY_TYPE(2DLayered);
  TRY_TYPE(3D);
  TRY_TYPE(Cubemap);
  TRY_TYPE(CubemapLayered);
  ALL_TEXELS(TRY_TEXEL)
  tryTexel("half", fetch_floatElementType, line_floatElementType, plane_floatElementType, cudaCreateChannelDescHalf());
  tryTexel("half4", fetch_float4ElementType, line_float4ElementType, plane_float4ElementType,
           cudaCreateChannelDescHalf4());
}
