/* Removes the hook of begin_fields.h, and stops the build if it changed the size of cudaDeviceProp. */
#ifdef hostNumaMultinodeIpcSupported
#undef hostNumaMultinodeIpcSupported

#ifndef NVCC_SHIM_HOOK_UNUSED
/* The name is the error message. */
typedef char nvcc_shim_does_not_know_this_cudaDeviceProp_so_define_NVCC_SHIM_LEGACY_NO_FIELDS
    [sizeof(struct nvccShimToolkitTail) == (2 + NVCC_SHIM_RESERVED_INTS) * sizeof(int) ? 1 : -1];
#endif

#endif
