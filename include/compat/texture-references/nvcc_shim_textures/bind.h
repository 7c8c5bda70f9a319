/* The C functions of CUDA 11.8 that bind, unbind and find references, with its checks and its errors. */
#ifndef NVCC_SHIM_TEXTURE_BIND_H
#define NVCC_SHIM_TEXTURE_BIND_H

#include "bindings.h"
#include "errors.h"

#ifdef __cplusplus
#define NVCC_SHIM_OR_WHOLE_ALLOCATION = nvccShimWholeAllocation
extern "C" {
#else
#define NVCC_SHIM_OR_WHOLE_ALLOCATION
#endif

static const size_t nvccShimWholeAllocation __attribute__((unused)) = 0xffffffffu;

/* The arguments of a call. Each kind of call sets those that it has. */
struct nvccShimRequest {
  const struct cudaChannelFormatDesc* desc;
  size_t* offset;
  const char* address;
  size_t size, width, height, pitch;
  cudaArray_const_t array;
  cudaMipmappedArray_const_t levels;
};

typedef cudaError_t (*nvccShimAction)(struct nvccShimBinding*, const struct nvccShimRequest*);

/* Does `action` to the binding of `reference`, under the lock, and reports the result. */
static __inline__ cudaError_t nvccShimApply(nvccShimAction action, const struct textureReference* reference,
                                            const struct nvccShimRequest* request) {
  struct nvccShimBinding* binding;
  cudaError_t status;
  nvccShimLock(&nvccShimBindings1.locked);
  status = nvccShimBindingOf(reference, &binding);
  if (status == cudaSuccess) status = action(binding, request);
  nvccShimUnlock(&nvccShimBindings1.locked);
  return nvccShimReport(status);
}

/* Whether a texture may be bound to texels of `format`. They must be of its own type, or halves that it reads as
 * floats. */
static __inline__ cudaError_t nvccShimCheckFormat(const struct nvccShimBinding* binding,
                                                  const struct nvccShimFormat* format) {
  struct nvccShimFormat declared;
  NVCC_SHIM_TRY(nvccShimFormatOf(&((const struct textureReference*)binding->entity->host)->channelDesc, &declared));
  if (format->channels != declared.channels) return cudaErrorInvalidValue;
  if (format->type == nvccShimHalf && declared.type == nvccShimFloat) return cudaSuccess;
  return format->type == declared.type ? cudaSuccess : cudaErrorInvalidValue;
}

/* The current device's value for one of the alignment attributes. */
static __inline__ cudaError_t nvccShimAlignment(enum cudaDeviceAttr attribute, size_t* alignment) {
  int device, value;
  NVCC_SHIM_TRY(cudaGetDevice(&device));
  NVCC_SHIM_TRY(cudaDeviceGetAttribute(&value, attribute, device));
  *alignment = (size_t)value;
  return cudaSuccess;
}

/* How far the request's address lies past an address at which a texture may start. The caller must want to know. */
static __inline__ cudaError_t nvccShimMisalignment(const struct nvccShimRequest* request, size_t* offset) {
  size_t alignment;
  NVCC_SHIM_TRY(nvccShimAlignment(cudaDevAttrTextureAlignment, &alignment));
  *offset = (size_t)request->address % alignment;
  if (request->offset) *request->offset = *offset;
  return *offset == 0 || request->offset ? cudaSuccess : cudaErrorInvalidValue;
}

static __inline__ cudaError_t nvccShimUnbind(struct nvccShimBinding* binding, const struct nvccShimRequest* request) {
  size_t offset;
  (void)request;
  binding->boundTo = nvccShimToNothing;
  if (binding->handle) nvccShimDriver1.TexRefSetAddress(&offset, binding->handle, 0, 0);
  return cudaSuccess;
}

/* Notes a binding that the driver has accepted. Settings that do not suit it are an error of the next launch. */
static __inline__ cudaError_t nvccShimFinish(struct nvccShimBinding* binding, enum nvccShimBoundTo boundTo,
                                             const struct nvccShimFormat* format, size_t offset) {
  binding->boundTo = boundTo;
  binding->format = *format;
  binding->offset = offset;
  nvccShimSendSettings(binding);
  return cudaSuccess;
}

/* Binds `size` bytes, or as many as the allocation has left. Fetches beyond them give zero. */
static __inline__ cudaError_t nvccShimBindLinear(struct nvccShimBinding* binding,
                                                 const struct nvccShimRequest* request) {
  struct nvccShimFormat format;
  const char* allocation;
  size_t allocated, offset, ignored, size;
  NVCC_SHIM_TRY(nvccShimDriver1.MemGetAddressRange(&allocation, &allocated, request->address));
  size = allocated - (size_t)(request->address - allocation);
  if (request->size < size) size = request->size;
  NVCC_SHIM_TRY(nvccShimMisalignment(request, &offset));
  NVCC_SHIM_TRY(nvccShimFormatOf(request->desc, &format));
  NVCC_SHIM_TRY(nvccShimCheckFormat(binding, &format));
  nvccShimUnbind(binding, request);
  if (binding->handle) {
    NVCC_SHIM_TRY(nvccShimDriver1.TexRefSetFormat(binding->handle, format.type, format.channels));
    NVCC_SHIM_TRY(
        nvccShimDriver1.TexRefSetAddress(&ignored, binding->handle, request->address - offset, size + offset));
  }
  return nvccShimFinish(binding, nvccShimToMemory, &format, offset);
}

/* Binds rows of memory. As on 11.8, an offset moves the start back and does not add to the width. */
static __inline__ cudaError_t nvccShimBindPitched(struct nvccShimBinding* binding,
                                                  const struct nvccShimRequest* request) {
  struct nvccShimFormat format;
  struct nvccShimPlane plane;
  const char* allocation;
  size_t allocated, offset, pitchAlignment;
  if (request->width == 0 || request->height == 0) return cudaErrorInvalidValue;
  NVCC_SHIM_TRY(nvccShimFormatOf(request->desc, &format));
  NVCC_SHIM_TRY(nvccShimDriver1.MemGetAddressRange(&allocation, &allocated, request->address));
  NVCC_SHIM_TRY(nvccShimMisalignment(request, &offset));
  NVCC_SHIM_TRY(nvccShimAlignment(cudaDevAttrTexturePitchAlignment, &pitchAlignment));
  if (request->height > 1 && request->pitch % pitchAlignment != 0) return cudaErrorInvalidValue;
  NVCC_SHIM_TRY(nvccShimCheckFormat(binding, &format));
  plane.width = request->width;
  plane.height = request->height;
  plane.format = format.type;
  plane.channels = (unsigned)format.channels;
  nvccShimUnbind(binding, request);
  if (binding->handle) {
    NVCC_SHIM_TRY(
        nvccShimDriver1.TexRefSetAddress2D(binding->handle, &plane, request->address - offset, request->pitch));
  }
  return nvccShimFinish(binding, nvccShimToMemory, &format, offset);
}

/* Binds the request's mipmapped array if it has one, and else its plain array. */
static __inline__ cudaError_t nvccShimBindArray(struct nvccShimBinding* binding,
                                                const struct nvccShimRequest* request) {
  const struct nvccShimDriver* driver = &nvccShimDriver1;
  cudaArray_t array = (cudaArray_t)request->array;
  struct cudaChannelFormatDesc stored;
  struct nvccShimFormat format, claimed;
  if (request->levels) NVCC_SHIM_TRY(cudaGetMipmappedArrayLevel(&array, request->levels, 0));
  NVCC_SHIM_TRY(cudaGetChannelDesc(&stored, array));
  NVCC_SHIM_TRY(nvccShimFormatOf(&stored, &format));
  NVCC_SHIM_TRY(nvccShimFormatOf(request->desc, &claimed));
  if (claimed.type != format.type || claimed.channels != format.channels) return cudaErrorInvalidValue;
  NVCC_SHIM_TRY(nvccShimCheckFormat(binding, &format));
  nvccShimUnbind(binding, request);
  if (binding->handle && request->levels) {
    NVCC_SHIM_TRY(driver->TexRefSetMipmappedArray(binding->handle, request->levels, nvccShimOverrideFormat));
  } else if (binding->handle) {
    NVCC_SHIM_TRY(driver->TexRefSetArray(binding->handle, array, nvccShimOverrideFormat));
  }
  return nvccShimFinish(binding, nvccShimToArray, &format, 0);
}

static __inline__ cudaError_t nvccShimGetOffset(struct nvccShimBinding* binding,
                                                const struct nvccShimRequest* request) {
  if (binding->boundTo != nvccShimToMemory) return cudaErrorInvalidTextureBinding;
  if (!request->offset) return cudaErrorInvalidValue;
  *request->offset = binding->offset;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaBindTexture(size_t* offset, const struct textureReference* reference,
                                              const void* address, const struct cudaChannelFormatDesc* desc,
                                              size_t size NVCC_SHIM_OR_WHOLE_ALLOCATION) {
  struct nvccShimRequest request = {0};
  request.offset = offset;
  request.address = (const char*)address;
  request.desc = desc;
  request.size = size;
  return nvccShimApply(nvccShimBindLinear, reference, &request);
}

static __inline__ cudaError_t cudaBindTexture2D(size_t* offset, const struct textureReference* reference,
                                                const void* address, const struct cudaChannelFormatDesc* desc,
                                                size_t width, size_t height, size_t pitch) {
  struct nvccShimRequest request = {0};
  request.offset = offset;
  request.address = (const char*)address;
  request.desc = desc;
  request.width = width;
  request.height = height;
  request.pitch = pitch;
  return nvccShimApply(nvccShimBindPitched, reference, &request);
}

static __inline__ cudaError_t cudaBindTextureToArray(const struct textureReference* reference, cudaArray_const_t array,
                                                     const struct cudaChannelFormatDesc* desc) {
  struct nvccShimRequest request = {0};
  request.array = array;
  request.desc = desc;
  return nvccShimApply(nvccShimBindArray, reference, &request);
}

static __inline__ cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference* reference,
                                                              cudaMipmappedArray_const_t levels,
                                                              const struct cudaChannelFormatDesc* desc) {
  struct nvccShimRequest request = {0};
  request.levels = levels;
  request.desc = desc;
  return nvccShimApply(nvccShimBindArray, reference, &request);
}

static __inline__ cudaError_t cudaUnbindTexture(const struct textureReference* reference) {
  return nvccShimApply(nvccShimUnbind, reference, 0);
}

static __inline__ cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const struct textureReference* reference) {
  struct nvccShimRequest request = {0};
  request.offset = offset;
  return nvccShimApply(nvccShimGetOffset, reference, &request);
}

static __inline__ cudaError_t cudaBindSurfaceToArray(const struct surfaceReference* reference, cudaArray_const_t array,
                                                     const struct cudaChannelFormatDesc* desc) {
  const struct nvccShimEntity* entity = nvccShimFindByAddress(nvccShimSurface, reference);
  void* handle = 0;
  cudaError_t status;
  (void)desc;
  if (!entity) return nvccShimReport(cudaErrorInvalidSurface);
  nvccShimLock(&nvccShimBindings1.locked);
  status = nvccShimHandleOf(entity, &handle);
  if (status == cudaSuccess && handle) status = nvccShimDriver1.SurfRefSetArray(handle, array, 0);
  nvccShimUnlock(&nvccShimBindings1.locked);
  return nvccShimReport(status);
}

/* `symbol` is the texture's address, or its name as before CUDA 5. Like 11.8's, this sets no last error. */
static __inline__ cudaError_t cudaGetTextureReference(const struct textureReference** found, const void* symbol) {
  const struct nvccShimEntity* entity = nvccShimFind(nvccShimTexture, symbol);
  if (!entity) return cudaErrorInvalidTexture;
  *found = (const struct textureReference*)entity->host;
  return cudaSuccess;
}

/* The same for a surface. */
static __inline__ cudaError_t cudaGetSurfaceReference(const struct surfaceReference** found, const void* symbol) {
  const struct nvccShimEntity* entity = nvccShimFind(nvccShimSurface, symbol);
  if (!entity) return cudaErrorInvalidSurface;
  *found = (const struct surfaceReference*)entity->host;
  return cudaSuccess;
}

#ifdef __cplusplus
}
#endif

#endif
