/* Gives the fields that CUDA 13 removed a place in cudaDeviceProp: the last eight of its reserved integers. The
 * structure keeps its name, size and offsets, so arrays, mangled names and prebuilt libraries agree with it, and no
 * field name becomes a macro. Comes before the toolkit's driver_types.h, and end_fields.h after it. */
#ifndef NVCC_SHIM_BEGIN_FIELDS_H
#define NVCC_SHIM_BEGIN_FIELDS_H

/* A PyTorch extension reads structures that PyTorch filled, where these fields would be zero: better an error. */
#if defined(TORCH_EXTENSION_NAME) && !defined(NVCC_SHIM_LEGACY_NO_FIELDS)
#define NVCC_SHIM_LEGACY_NO_FIELDS
#endif

#define NVCC_SHIM_RESERVED_INTS 56 /* In CUDA 13.0. A major version keeps the size of its structures. */
#define NVCC_SHIM_FIELD_COUNT 8

/* Each field with the attribute that holds its value. CUDA 13 still answers for 96, but has no name for it. */
/* clang-format off */
#define NVCC_SHIM_FOR_EACH_FIELD(apply)                         \
  apply(clockRate, cudaDevAttrClockRate)                        \
  apply(memoryClockRate, cudaDevAttrMemoryClockRate)            \
  apply(computeMode, cudaDevAttrComputeMode)                    \
  apply(deviceOverlap, cudaDevAttrGpuOverlap)                   \
  apply(kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout) \
  apply(maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth) \
  apply(cooperativeMultiDeviceLaunch, (enum cudaDeviceAttr)96)  \
  apply(singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio)
/* clang-format on */

#if !defined(NVCC_SHIM_LEGACY_NO_FIELDS) && !defined(__DRIVER_TYPES_H__)
#define NVCC_SHIM_DECLARE_FIELD(field, attribute) int field;

/* The hook undefines this. It is the only sign of a recent toolkit in nvcc's last pass, which knows no version. */
#pragma push_macro("NVCC_SHIM_HOOK_UNUSED")
#define NVCC_SHIM_HOOK_UNUSED

/* The last named field of CUDA 13.0, unknown to older toolkits, is the hook. It ends the structure with a tail of our
 * own and diverts the toolkit's tail into a second structure, whose size end_fields.h checks. nvcc must treat
 * both alike, so both are __device_builtin__. The two integers keep the tail's alignment. */
/* clang-format off */
#define hostNumaMultinodeIpcSupported                              \
    _Pragma("pop_macro(\"NVCC_SHIM_HOOK_UNUSED\")")                \
    hostNumaMultinodeIpcSupported;                                 \
    int reserved[NVCC_SHIM_RESERVED_INTS - NVCC_SHIM_FIELD_COUNT]; \
    NVCC_SHIM_FOR_EACH_FIELD(NVCC_SHIM_DECLARE_FIELD)              \
  };                                                               \
  struct __device_builtin__ nvccShimToolkitTail {                  \
    int aligning[2]
/* clang-format on */
#endif

#endif
