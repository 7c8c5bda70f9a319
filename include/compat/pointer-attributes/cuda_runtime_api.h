/* The toolkit's cuda_runtime_api.h, with cudaPointerGetAttributes as CUDA 10 had it. */
#pragma GCC system_header
#include_next <cuda_runtime_api.h>

#if CUDART_VERSION >= 11000 && !defined(__CUDA_INTERNAL_COMPILATION__) && !defined(cudaPointerAttributes)

struct nvccShimPointerAttributes {
  enum cudaMemoryType memoryType; /* Managed memory counts as the device's here. */
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
  int isManaged;
};

/* Ordinary host memory was an error, and that is how old programs recognise it. */
static __inline__ cudaError_t nvccShimPointerGetAttributes(struct nvccShimPointerAttributes* old, const void* pointer) {
  struct cudaPointerAttributes now;
  const cudaError_t status = cudaPointerGetAttributes(old ? &now : 0, pointer);
  if (status != cudaSuccess) return status;
  old->isManaged = now.type == cudaMemoryTypeManaged;
  old->memoryType = old->isManaged ? cudaMemoryTypeDevice : now.type;
  old->type = now.type;
  old->device = now.device;
  old->devicePointer = now.devicePointer;
  old->hostPointer = now.hostPointer;
  /* With no place for its answer the call fails with cudaErrorInvalidValue, which also becomes the last error. */
  return now.type == cudaMemoryTypeUnregistered ? cudaPointerGetAttributes(0, pointer) : cudaSuccess;
}

#define cudaPointerAttributes nvccShimPointerAttributes
#define cudaPointerGetAttributes nvccShimPointerGetAttributes

#endif
