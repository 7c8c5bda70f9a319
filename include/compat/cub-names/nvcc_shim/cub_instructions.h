// The wrappers of single GPU instructions that CUB 3 removed from util_ptx.cuh.
#pragma once

CUB_NAMESPACE_BEGIN
namespace nvcc_shim_restored {

#define NVCC_SHIM_READ_REGISTER(function, name)    \
  __device__ __forceinline__ unsigned function() { \
    unsigned value;                                \
    asm("mov.u32 %0, %%" name ";" : "=r"(value));  \
    return value;                                  \
  }
NVCC_SHIM_READ_REGISTER(LaneId, "laneid")
NVCC_SHIM_READ_REGISTER(WarpId, "warpid")
NVCC_SHIM_READ_REGISTER(LaneMaskLt, "lanemask_lt")
NVCC_SHIM_READ_REGISTER(LaneMaskLe, "lanemask_le")
NVCC_SHIM_READ_REGISTER(LaneMaskGt, "lanemask_gt")
NVCC_SHIM_READ_REGISTER(LaneMaskGe, "lanemask_ge")
#undef NVCC_SHIM_READ_REGISTER

__device__ __forceinline__ void CTA_SYNC() { __syncthreads(); }
__device__ __forceinline__ int CTA_SYNC_AND(int condition) { return __syncthreads_and(condition); }
__device__ __forceinline__ int CTA_SYNC_OR(int condition) { return __syncthreads_or(condition); }
__device__ __forceinline__ void BAR(int threads) { asm volatile("bar.sync 1, %0;" ::"r"(threads)); }
__device__ __forceinline__ void ThreadTrap() { __trap(); }

__device__ __forceinline__ void WARP_SYNC(unsigned lanes) { __syncwarp(lanes); }
__device__ __forceinline__ int WARP_ANY(int condition, unsigned lanes) { return __any_sync(lanes, condition); }
__device__ __forceinline__ int WARP_ALL(int condition, unsigned lanes) { return __all_sync(lanes, condition); }
__device__ __forceinline__ int WARP_BALLOT(int condition, unsigned lanes) { return __ballot_sync(lanes, condition); }

__device__ __forceinline__ unsigned SHFL_IDX_SYNC(unsigned value, int source, unsigned lanes) {
  return __shfl_sync(lanes, value, source);
}

__device__ __forceinline__ unsigned SHFL_IDX_SYNC(unsigned value, int source, int control, unsigned lanes) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;" : "+r"(value) : "r"(source), "r"(control), "r"(lanes));
  return value;
}

// A shift by 32 or more gives zero.
__device__ __forceinline__ unsigned SHR_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_rc(value, 0, shift) + addend;
}

__device__ __forceinline__ unsigned SHL_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_lc(0, value, shift) + addend;
}

__device__ __forceinline__ unsigned IADD3(unsigned a, unsigned b, unsigned c) { return a + b + c; }

__device__ __forceinline__ void BFI(unsigned& result, unsigned base, unsigned field, unsigned start, unsigned bits) {
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(field), "r"(base), "r"(start), "r"(bits));
}

// __byte_perm would ignore the selector's bits that spread a byte's sign.
__device__ __forceinline__ int PRMT(unsigned low, unsigned high, unsigned selector) {
  int bytes;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(bytes) : "r"(low), "r"(high), "r"(selector));
  return bytes;
}

// __fmul_rz and __fmaf_rz would flush tiny numbers to zero under -ftz.
__device__ __forceinline__ float FMUL_RZ(float a, float b) {
  asm("mul.rz.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}

__device__ __forceinline__ float FFMA_RZ(float a, float b, float addend) {
  asm("fma.rz.f32 %0, %0, %1, %2;" : "+f"(a) : "f"(b), "f"(addend));
  return a;
}

}  // namespace nvcc_shim_restored
CUB_NAMESPACE_END
