/* cutil_inline.h and cutil_inline_runtime.h, of the SDK before CUDA 5. */
#ifndef NVCC_SHIM_OLD_SDK_INLINE_H
#define NVCC_SHIM_OLD_SDK_INLINE_H

#include <cuda.h>
#include <cutil.h>
#if __has_include(<cufft.h>)
#include <cufft.h>
#endif

#include "devices.h"
#include "min_max.h"

#define NVCC_SHIM_ZERO(code, what) nvccShimExitIfFailed((int)(code), "failure", what, __FILE__, __LINE__)
#define cutilSafeCall(...) NVCC_SHIM_CHECK((__VA_ARGS__))
#define cutilSafeCallNoSync cutilSafeCall
#define cutilSafeThreadSync() cutilSafeCall(cudaDeviceSynchronize())
#define cutilDrvSafeCall(call) NVCC_SHIM_ZERO(call, #call)
#define cutilDrvSafeCallNoSync cutilDrvSafeCall
#define cufftSafeCall cutilDrvSafeCall
#define cutilCheckError(call) NVCC_SHIM_ZERO((call) != CUTTrue, #call)
#define cutilSafeMalloc(call) NVCC_SHIM_ZERO(!(call), #call)
#define cutilCondition cutilSafeMalloc
#define cutilCheckMsg(what) nvccShimCheckRuntime(NVCC_SHIM_LAST_ERROR(), what, __FILE__, __LINE__)
#define cutilCheckMsgAndSync(what) (cutilCheckMsg(what), cutilSafeThreadSync())
#define cutilBankChecker(array, index) (array)[index]

#define cutilExit(argc, argv) nvccShimExit(argc, (const char* const*)(argv))
#define cutilDeviceInit(argc, argv) nvccShimSelectDevice(argc, (const char* const*)(argv), 0)
#define cutilChooseCudaDevice(argc, argv) \
  nvccShimSelectDevice(argc, (const char* const*)(argv), nvccShimFastestDevice())
#define cutilCudaCapabilities(major, minor, ...) nvccShimHasCapability(major, minor)
#define cutGetMaxGflopsDeviceId nvccShimFastestDevice
#define cutilDeviceSynchronize cudaDeviceSynchronize
#define cutilDeviceReset cudaDeviceReset

#endif
