/* The driver functions that bind references. They come through the runtime, so that nothing links libcuda, and are
 * declared here, so that no file gets cuda.h unasked. The driver's errors have the same numbers as the runtime's. */
#ifndef NVCC_SHIM_TEXTURE_DRIVER_H
#define NVCC_SHIM_TEXTURE_DRIVER_H

#include "../../common/registry.h"

/* Returns from the caller if `call` fails. */
#define NVCC_SHIM_TRY(call)                     \
  do {                                          \
    const cudaError_t failure = (call);         \
    if (failure != cudaSuccess) return failure; \
  } while (0)

#ifdef __cplusplus
extern "C" {
#endif

/* The values of CUarray_format, and of the flags CU_TRSF_* and CU_TRSA_*. */
enum { nvccShimUnsigned8 = 0x01, nvccShimSigned8 = 0x08, nvccShimHalf = 0x10, nvccShimFloat = 0x20 };
enum { nvccShimReadAsInteger = 0x01, nvccShimNormalized = 0x02, nvccShimSrgb = 0x10, nvccShimExactTrilinear = 0x20 };
enum { nvccShimOverrideFormat = 0x01 };

/* CUDA_ARRAY_DESCRIPTOR */
struct nvccShimPlane {
  size_t width, height;
  int format;
  unsigned channels;
};

/* Each function's name without its "cu", and its parameters. Handles and device addresses are all pointers here. */
/* clang-format off */
#define NVCC_SHIM_FOR_EACH_DRIVER_FUNCTION(apply)                                                         \
  apply(CtxGetId, (void* context, unsigned long long* id))                                                \
  apply(FuncGetModule, (void** module, cudaFunction_t function))                                          \
  apply(MemGetAddressRange, (const char** start, size_t* size, const void* address))                      \
  apply(ModuleGetSurfRef, (void** handle, void* module, const char* name))                                \
  apply(ModuleGetTexRef, (void** handle, void* module, const char* name))                                 \
  apply(SurfRefSetArray, (void* handle, cudaArray_const_t array, unsigned flags))                         \
  apply(TexRefSetAddress, (size_t* offset, void* handle, const void* address, size_t size))               \
  apply(TexRefSetAddress2D, (void* handle, const struct nvccShimPlane*, const void* start, size_t pitch)) \
  apply(TexRefSetAddressMode, (void* handle, int dimension, int mode))                                    \
  apply(TexRefSetArray, (void* handle, cudaArray_const_t array, unsigned flags))                          \
  apply(TexRefSetFilterMode, (void* handle, int mode))                                                    \
  apply(TexRefSetFlags, (void* handle, unsigned flags))                                                   \
  apply(TexRefSetFormat, (void* handle, int format, int channels))                                        \
  apply(TexRefSetMaxAnisotropy, (void* handle, unsigned anisotropy))                                      \
  apply(TexRefSetMipmapFilterMode, (void* handle, int mode))                                              \
  apply(TexRefSetMipmapLevelBias, (void* handle, float bias))                                             \
  apply(TexRefSetMipmapLevelClamp, (void* handle, float lowest, float highest))                           \
  apply(TexRefSetMipmappedArray, (void* handle, cudaMipmappedArray_const_t array, unsigned flags))
/* clang-format on */

#define NVCC_SHIM_DECLARE_DRIVER_FUNCTION(name, parameters) cudaError_t(*name) parameters;
#define NVCC_SHIM_LOAD_DRIVER_FUNCTION(name, parameters) \
  NVCC_SHIM_TRY(nvccShimLoadDriverFunction("cu" #name, &nvccShimDriver1.name));

struct nvccShimDriver {
  int loaded;
  NVCC_SHIM_FOR_EACH_DRIVER_FUNCTION(NVCC_SHIM_DECLARE_DRIVER_FUNCTION)
};

NVCC_SHIM_ONE_PER_PROGRAM struct nvccShimDriver nvccShimDriver1;

#if CUDART_VERSION < 13000
/* The runtime has brought these two into the process, whatever the program links. */
void* nvccShimOpenLibrary(const char* name, int flags) __asm__("dlopen") __attribute__((weak, visibility("default")));
void* nvccShimFindSymbol(void* library, const char* name) __asm__("dlsym") __attribute__((weak, visibility("default")));

/* cudaGetDriverEntryPoint asks for the runtime's own version, which a driver of an earlier 12.x may refuse. Its
 * successor takes a version, but the libcudart.so.12 that is loaded may not have it. So this asks the driver. */
static __inline__ void* nvccShimAskDriver(const char* name) {
  enum { lazily = 1 };
  void* driver = nvccShimOpenLibrary ? nvccShimOpenLibrary("libcuda.so.1", lazily) : 0;
  void* address = driver ? nvccShimFindSymbol(driver, "cuGetProcAddress_v2") : 0;
  void* function = 0;
  int (*getProcAddress)(const char*, void**, int, unsigned long long, void*);
  __builtin_memcpy(&getProcAddress, &address, sizeof address);
  if (address) getProcAddress(name, &function, 12000, cudaEnableLegacyStream, 0);
  return function;
}
#endif

/* Stores the address of the function `name`, as CUDA 12.0 defined it, in the pointer at `slot`. */
static __inline__ cudaError_t nvccShimLoadDriverFunction(const char* name, void* slot) {
  void* function = 0;
#if CUDART_VERSION >= 13000
  NVCC_SHIM_TRY(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableLegacyStream, 0));
#else
  int driverVersion = 0;
  if (cudaDriverGetVersion(&driverVersion) == cudaSuccess && driverVersion < CUDART_VERSION) {
    function = nvccShimAskDriver(name);
  }
  if (!function) NVCC_SHIM_TRY(cudaGetDriverEntryPoint(name, &function, cudaEnableLegacyStream, 0));
#endif
  __builtin_memcpy(slot, &function, sizeof function);
  return function ? cudaSuccess : cudaErrorNotSupported;
}

/* Fills nvccShimDriver1 on the first call. The caller holds the lock of the bindings. */
static __inline__ cudaError_t nvccShimLoadDriver(void) {
  if (nvccShimDriver1.loaded) return cudaSuccess;
  NVCC_SHIM_FOR_EACH_DRIVER_FUNCTION(NVCC_SHIM_LOAD_DRIVER_FUNCTION)
  nvccShimDriver1.loaded = 1;
  return cudaSuccess;
}

/* The driver's handle for a texture or surface in this thread's context. It is null where the compiler dropped the
 * reference because no kernel uses it. Nothing is kept between calls, so a device reset leaves nothing stale. */
static __inline__ cudaError_t nvccShimHandleOf(const struct nvccShimEntity* entity, void** handle) {
  cudaFunction_t function;
  void* module;
  cudaError_t status;
  NVCC_SHIM_TRY(cudaGetFuncBySymbol(&function, entity->kernel));
  NVCC_SHIM_TRY(nvccShimLoadDriver());
  NVCC_SHIM_TRY(nvccShimDriver1.FuncGetModule(&module, function));
  if (entity->kind == nvccShimTexture) {
    status = nvccShimDriver1.ModuleGetTexRef(handle, module, entity->deviceName);
  } else {
    status = nvccShimDriver1.ModuleGetSurfRef(handle, module, entity->deviceName);
  }
  if (status != cudaErrorSymbolNotFound) return status;
  *handle = 0;
  return cudaSuccess;
}

#ifdef __cplusplus
}
#endif

#endif
