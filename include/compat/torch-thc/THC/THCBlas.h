// PyTorch 1.11 removed this header. Only the helpers that have an exact successor are restored.
#pragma once
#pragma GCC system_header

#if __has_include_next(<THC/THCBlas.h>)
#include_next <THC/THCBlas.h>
#else
#include "../nvcc_shim/thc_state.h"
#endif
