// PyTorch's THCDeviceUtils.cuh, with the helpers that it lost when THC.h was removed.
#pragma once
#pragma GCC system_header

#if __has_include_next(<THC/THCDeviceUtils.cuh>)
#include_next <THC/THCDeviceUtils.cuh>
#else
#include <ATen/cuda/DeviceUtils.cuh>
#endif

#if !__has_include_next(<THC/THC.h>)
#include "../nvcc_shim/thc_rounding.h"
#endif
