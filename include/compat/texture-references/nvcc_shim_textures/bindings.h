/* What each texture is bound to in each context, and the settings that the driver last got for it. */
#ifndef NVCC_SHIM_TEXTURE_BINDINGS_H
#define NVCC_SHIM_TEXTURE_BINDINGS_H

#include "driver.h"
#include "structures.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A texel as the driver describes it. */
struct nvccShimFormat {
  int type; /* A CUarray_format. */
  int channels;
  int channelBytes;
};

enum nvccShimBoundTo { nvccShimToNothing, nvccShimToMemory, nvccShimToArray };

struct nvccShimBinding {
  const struct nvccShimEntity* entity;
  unsigned long long context; /* Its id, which no other device and no context after a reset has. */
  void* handle;
  enum nvccShimBoundTo boundTo;
  size_t offset;
  struct nvccShimFormat format;
  int upToDate; /* Whether `sent` is what the driver has. */
  struct textureReference sent;
  struct nvccShimBinding* next;
};

/* Every function below that touches a binding needs the lock to be held. */
struct nvccShimBindings {
  int locked;
  struct nvccShimBinding* first;
};

NVCC_SHIM_ONE_PER_PROGRAM struct nvccShimBindings nvccShimBindings1;

/* A texel has 1, 2 or 4 channels of one size. This is 0 for any other. */
static __inline__ int nvccShimChannelsOf(const struct cudaChannelFormatDesc* desc) {
  if (desc->y == 0 && desc->z == 0 && desc->w == 0) return 1;
  if (desc->y == desc->x && desc->z == 0 && desc->w == 0) return 2;
  if (desc->y == desc->x && desc->z == desc->x && desc->w == desc->x) return 4;
  return 0;
}

/* Translates the runtime's description of a texel, or fails if no texture can hold it. */
static __inline__ cudaError_t nvccShimFormatOf(const struct cudaChannelFormatDesc* desc,
                                               struct nvccShimFormat* format) {
  int bits;
  if (!desc) return cudaErrorInvalidChannelDescriptor;
  /* No texture is declared with a normalized, compressed or video format. */
  if (desc->f > cudaChannelFormatKindNone) return cudaErrorInvalidValue;
  bits = desc->x;
  format->channels = nvccShimChannelsOf(desc);
  if ((bits != 8 && bits != 16 && bits != 32) || format->channels == 0) return cudaErrorInvalidChannelDescriptor;
  format->channelBytes = bits / 8;
  /* The integer formats of 8, 16 and 32 bits have consecutive numbers. */
  if (desc->f == cudaChannelFormatKindUnsigned) {
    format->type = nvccShimUnsigned8 + bits / 16;
  } else if (desc->f == cudaChannelFormatKindSigned) {
    format->type = nvccShimSigned8 + bits / 16;
  } else if (desc->f == cudaChannelFormatKindFloat && bits != 8) {
    format->type = bits == 16 ? nvccShimHalf : nvccShimFloat;
  } else {
    return cudaErrorInvalidChannelDescriptor;
  }
  return cudaSuccess;
}

/* The record of `reference` in this thread's context. A new one is unbound. */
static __inline__ cudaError_t nvccShimBindingOf(const struct textureReference* reference,
                                                struct nvccShimBinding** found) {
  const struct nvccShimEntity* entity = nvccShimFindByAddress(nvccShimTexture, reference);
  struct nvccShimBinding* binding = nvccShimBindings1.first;
  unsigned long long context;
  void* handle;
  if (!entity) return cudaErrorInvalidTexture;
  NVCC_SHIM_TRY(nvccShimHandleOf(entity, &handle));
  NVCC_SHIM_TRY(nvccShimDriver1.CtxGetId(0, &context));
  while (binding && (binding->entity != entity || binding->context != context)) binding = binding->next;
  if (!binding) {
    binding = (struct nvccShimBinding*)__builtin_calloc(1, sizeof *binding);
    if (!binding) return cudaErrorMemoryAllocation;
    binding->entity = entity;
    binding->context = context;
    binding->next = nvccShimBindings1.first;
    __atomic_store_n(&nvccShimBindings1.first, binding, __ATOMIC_RELAXED);
  }
  binding->handle = handle;
  *found = binding;
  return cudaSuccess;
}

/* Whether the program has changed the reference's fields since the driver got them. */
static __inline__ int nvccShimHasChanged(const struct nvccShimBinding* binding) {
  if (binding->boundTo == nvccShimToNothing) return 0;
  return !binding->upToDate || __builtin_memcmp(&binding->sent, binding->entity->host, sizeof binding->sent) != 0;
}

/* Gives the driver the reference's filter, address modes and other settings, if they suit the bound format. */
static __inline__ cudaError_t nvccShimSendSettings(struct nvccShimBinding* binding) {
  const struct textureReference now = *(const struct textureReference*)binding->entity->host;
  const struct nvccShimDriver* driver = &nvccShimDriver1;
  const int holdsIntegers = binding->format.type < nvccShimHalf;
  const int returnsIntegers = holdsIntegers && !binding->entity->readsNormalized;
  const int type = binding->entity->type;
  const int dimensions = type == cudaTextureType1D || type == cudaTextureType2D ? type : 3;
  void* handle = binding->handle;
  unsigned flags = 0;
  int dimension;
  binding->upToDate = 0;
  if (returnsIntegers && now.filterMode == cudaFilterModeLinear) return cudaErrorInvalidFilterSetting;
  if (binding->entity->readsNormalized && binding->format.channelBytes > 2) return cudaErrorInvalidNormSetting;
  if (returnsIntegers) flags |= nvccShimReadAsInteger;
  if (now.normalized) flags |= nvccShimNormalized;
  if (now.sRGB) flags |= nvccShimSrgb;
  if (now.disableTrilinearOptimization) flags |= nvccShimExactTrilinear;
  if (handle) {
    NVCC_SHIM_TRY(driver->TexRefSetFlags(handle, flags));
    NVCC_SHIM_TRY(driver->TexRefSetFilterMode(handle, now.filterMode));
    NVCC_SHIM_TRY(driver->TexRefSetMipmapFilterMode(handle, now.mipmapFilterMode));
    NVCC_SHIM_TRY(driver->TexRefSetMipmapLevelBias(handle, now.mipmapLevelBias));
    NVCC_SHIM_TRY(driver->TexRefSetMipmapLevelClamp(handle, now.minMipmapLevelClamp, now.maxMipmapLevelClamp));
    NVCC_SHIM_TRY(driver->TexRefSetMaxAnisotropy(handle, now.maxAnisotropy));
    for (dimension = 0; dimension < dimensions; ++dimension) {
      NVCC_SHIM_TRY(driver->TexRefSetAddressMode(handle, dimension, now.addressMode[dimension]));
    }
  }
  binding->sent = now;
  binding->upToDate = 1;
  return cudaSuccess;
}

/* Drops the bindings of this library's textures before dlclose unmaps them. It takes the lock itself. */
static __inline__ void nvccShimForgetBindings(void) {
  struct nvccShimBinding** link = &nvccShimBindings1.first;
  nvccShimLock(&nvccShimBindings1.locked);
  while (*link) {
    struct nvccShimBinding* binding = *link;
    if (binding->entity->library == &nvccShimThisLibrary) {
      __atomic_store_n(link, binding->next, __ATOMIC_RELAXED);
      __builtin_free(binding);
    } else {
      link = &binding->next;
    }
  }
  nvccShimUnlock(&nvccShimBindings1.locked);
}

#ifdef __cplusplus
}
#endif

#endif
