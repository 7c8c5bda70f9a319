// Where PyTorch no longer has this header, its successor holds the same functions.
#pragma once
#pragma GCC system_header

#if __has_include_next(<THC/THCAtomics.cuh>)
#include_next <THC/THCAtomics.cuh>
#else
#include <ATen/cuda/Atomic.cuh>
#endif
