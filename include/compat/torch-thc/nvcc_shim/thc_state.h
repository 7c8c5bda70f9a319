// THC's error checks, and what extensions asked of its state: the current stream and temporary memory.
#pragma once

#include "th_errors.h"

// In C, the error of th_errors.h is the only one to show.
#ifdef __cplusplus

#include <ATen/Context.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <cuda_runtime.h>
#include <torch/csrc/api/include/torch/version.h>

#include "th_blas.h"
#include "thc_blas.h"
#include "thc_rounding.h"

#define THCudaCheck C10_CUDA_CHECK
#define THCudaCheckWarn C10_CUDA_CHECK_WARN

// It has no members, so code that looks inside fails to compile.
struct THCState;

// These never read the state. Extensions declare it as `extern THCState* state`, which PyTorch no longer defines, so a
// module that read it would fail to import.
#define THCState_getCurrentStream(state) ((void)sizeof(state), ::c10::cuda::getCurrentCUDAStream().stream())
#define THCudaMalloc(state, bytes) ((void)sizeof(state), ::nvcc_shim::thc_allocate(bytes))
#define THCudaFree(state, memory) ((void)sizeof(state), ::c10::cuda::CUDACachingAllocator::raw_delete(memory))

namespace nvcc_shim {

// Starts PyTorch's CUDA support, and returns a state that is not null and holds nothing.
inline THCState* thc_state() {
  static char nothing;
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 206
  at::globalContext().lazyInitDevice(at::kCUDA);
#else
  at::globalContext().lazyInitCUDA();
#endif
  return reinterpret_cast<THCState*>(&nothing);
}

inline void* thc_allocate(size_t bytes) {
  thc_state();
  return c10::cuda::CUDACachingAllocator::raw_alloc(bytes);
}

struct GetThcState {};

inline THCState* operator->*(bool, GetThcState) { return thc_state(); }

}  // namespace nvcc_shim

// Extensions get the state from these two members of at::globalContext(). A macro cannot remove the object before the
// dot, so it calls a harmless member there, and the operator above replaces the result with the state.
#define lazyInitCUDA() hasCUDA()->*::nvcc_shim::GetThcState()
#define getTHCState() lazyInitCUDA()

#endif
