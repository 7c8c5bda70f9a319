/* Up to CUDA 7.5 these two conversions were built in, and a half float was its 16 bits in an unsigned short. Those of
 * cuda_fp16.h accept the same source, but take the integer for a value. */
#pragma once
#pragma GCC system_header

/* Such source often has a type `half` of its own. */
#define CUDA_NO_HALF
#include <cuda_fp16.h>

/* The toolkit's own headers mean the new __float2half_rn, so they are read first or told to do without. */
#if __has_include(<cuda_fp8.h>)
#include <cuda_fp8.h>
#endif
#include <cuda_bf16.h>
#define CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_BF16_SUPPORT

static __device__ __forceinline__ float __half2float(unsigned short bits) {
  return __half2float(__ushort_as_half(bits));
}

static __device__ __forceinline__ unsigned short nvccShimHalfBits(float value) {
  return __half_as_ushort(__float2half_rn(value));
}
#define __float2half_rn nvccShimHalfBits
