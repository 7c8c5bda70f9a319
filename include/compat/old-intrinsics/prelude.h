/* The device functions that CUDA 12 removed. Each was another name for one that starts with two underscores. */
#pragma once
#pragma GCC system_header

#define NVCC_SHIM_OLD static __device__ __forceinline__

NVCC_SHIM_OLD float saturate(float a) { return __saturatef(a); }
NVCC_SHIM_OLD int float_as_int(float a) { return __float_as_int(a); }
NVCC_SHIM_OLD float int_as_float(int a) { return __int_as_float(a); }
NVCC_SHIM_OLD unsigned float_as_uint(float a) { return __float_as_uint(a); }
NVCC_SHIM_OLD float uint_as_float(unsigned a) { return __uint_as_float(a); }
NVCC_SHIM_OLD int mul24(int a, int b) { return __mul24(a, b); }
NVCC_SHIM_OLD unsigned umul24(unsigned a, unsigned b) { return __umul24(a, b); }

/* A product is signed only if both factors are. */
#define NVCC_SHIM_HIGH_PRODUCT(name, type)                                              \
  NVCC_SHIM_OLD type name(type a, type b) { return __##name(a, b); }                    \
  NVCC_SHIM_OLD unsigned type name(unsigned type a, type b) { return __u##name(a, b); } \
  NVCC_SHIM_OLD unsigned type name(type a, unsigned type b) { return __u##name(a, b); } \
  NVCC_SHIM_OLD unsigned type name(unsigned type a, unsigned type b) { return __u##name(a, b); }

NVCC_SHIM_HIGH_PRODUCT(mulhi, int)
NVCC_SHIM_HIGH_PRODUCT(mul64hi, long long)

#define NVCC_SHIM_CONVERSION(name, from, to, usual_mode)           \
  NVCC_SHIM_OLD to name(from a, cudaRoundMode mode = usual_mode) { \
    if (mode == cudaRoundNearest) return __##name##_rn(a);         \
    if (mode == cudaRoundPosInf) return __##name##_ru(a);          \
    if (mode == cudaRoundMinInf) return __##name##_rd(a);          \
    return __##name##_rz(a);                                       \
  }

NVCC_SHIM_CONVERSION(float2int, float, int, cudaRoundZero)
NVCC_SHIM_CONVERSION(float2uint, float, unsigned, cudaRoundZero)
NVCC_SHIM_CONVERSION(int2float, int, float, cudaRoundNearest)
NVCC_SHIM_CONVERSION(uint2float, unsigned, float, cudaRoundNearest)

#undef NVCC_SHIM_CONVERSION
#undef NVCC_SHIM_HIGH_PRODUCT
#undef NVCC_SHIM_OLD
