// PyTorch 1.11 removed this header. Many files include it and use nothing of its own.
#pragma once
#pragma GCC system_header

#if __has_include_next(<THC/THCNumerics.cuh>)
#include_next <THC/THCNumerics.cuh>
#else
#include "../nvcc_shim/thc_state.h"
#endif
