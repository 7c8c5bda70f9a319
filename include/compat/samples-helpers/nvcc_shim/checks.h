// helper_cuda.h
#pragma once

#include <helper_string.h>
#include <stdint.h>

#include "devices.h"

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#define DEVICE_RESET cudaDeviceReset();

// Every library of CUDA has 0 for success. Only the runtime's statuses get their names.
template <class Status>
const char* _cudaGetErrorEnum(Status status) {
  return status ? "failure" : "success";
}
inline const char* _cudaGetErrorEnum(cudaError_t status) { return cudaGetErrorName(status); }

template <class Status>
void check(Status status, const char* what, const char* file, int line) {
  if (status) nvccShimExitIfFailed(static_cast<int>(status), _cudaGetErrorEnum(status), what, file, line);
}

inline void __getLastCudaError(const char* what, const char* file, int line) {
  check(cudaGetLastError(), what, file, line);
}

inline void __printLastCudaError(const char* what, const char* file, int line) {
  const cudaError_t status = cudaGetLastError();
  if (status != cudaSuccess)
    fprintf(stderr, "CUDA error at %s:%d: %s: %s\n", file, line, what, cudaGetErrorString(status));
}

#ifndef checkCudaErrors
#define checkCudaErrors(...) check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#endif
#define getLastCudaError(what) __getLastCudaError(what, __FILE__, __LINE__)
#define printLastCudaError(what) __printLastCudaError(what, __FILE__, __LINE__)

inline int ftoi(float value) { return static_cast<int>(value < 0 ? value - 0.5 : value + 0.5); }
inline int _ConvertSMVer2Cores(int major, int minor) { return nvccShimCores(major, minor); }
inline int gpuGetMaxGflopsDeviceId() { return nvccShimFastestDevice(); }
inline bool checkCudaCapabilities(int major, int minor) { return nvccShimHasCapability(major, minor); }
inline int findCudaDevice(int argc, const char** argv) {
  return nvccShimSelectDevice(argc, argv, nvccShimFastestDevice());
}

// The result is negative if there is no such GPU.
inline int gpuDeviceInit(int device) {
  int count = 0;
  checkCudaErrors(cudaGetDeviceCount(&count));
  return device < count ? nvccShimSelectDevice(0, 0, device < 0 ? 0 : device) : -device;
}
