/* The choice of a GPU, and the end of a program after an error. Valid C and C++. */
#ifndef NVCC_SHIM_DEVICES_H
#define NVCC_SHIM_DEVICES_H

#include <cuda_runtime.h>

#include "command_line.h"

static __inline__ void nvccShimExitIfFailed(int code, const char* name, const char* what, const char* file, int line) {
  if (code == 0) return;
  fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\"\n", file, line, code, name, what);
  exit(EXIT_FAILURE);
}

static __inline__ void nvccShimCheckRuntime(cudaError_t status, const char* what, const char* file, int line) {
  if (status != cudaSuccess) nvccShimExitIfFailed(status, cudaGetErrorName(status), what, file, line);
}
#define NVCC_SHIM_CHECK(call) nvccShimCheckRuntime((call), #call, __FILE__, __LINE__)

static __inline__ int nvccShimAttribute(enum cudaDeviceAttr attribute, int device) {
  int value = 0;
  NVCC_SHIM_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

/* The cores of one multiprocessor. */
static __inline__ int nvccShimCores(int major, int minor) {
  if (major < 2) return 8;
  if (major == 2) return minor == 0 ? 32 : 48;
  if (major == 3) return 192;
  return major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
}

static __inline__ int nvccShimFastestDevice(void) {
  int count = 0, best = 0, device;
  double bestSpeed = 0;
  NVCC_SHIM_CHECK(cudaGetDeviceCount(&count));
  for (device = 0; device < count; ++device) {
    const double speed = (double)nvccShimAttribute(cudaDevAttrMultiProcessorCount, device) *
                         nvccShimAttribute(cudaDevAttrClockRate, device) *
                         nvccShimCores(nvccShimAttribute(cudaDevAttrComputeCapabilityMajor, device),
                                       nvccShimAttribute(cudaDevAttrComputeCapabilityMinor, device));
    if (speed <= bestSpeed || nvccShimAttribute(cudaDevAttrComputeMode, device) == cudaComputeModeProhibited) continue;
    best = device;
    bestSpeed = speed;
  }
  return best;
}

/* Selects the GPU that -device=N names, or else `usual`. */
static __inline__ int nvccShimSelectDevice(int argc, const char* const* argv, int usual) {
  const char* named = nvccShimOption(argc, argv, "device");
  const int device = named ? atoi(named) : usual;
  NVCC_SHIM_CHECK(cudaSetDevice(device));
  return device;
}

static __inline__ int nvccShimHasCapability(int major, int minor) {
  int device = 0, its;
  NVCC_SHIM_CHECK(cudaGetDevice(&device));
  its = nvccShimAttribute(cudaDevAttrComputeCapabilityMajor, device);
  return its > major || (its == major && nvccShimAttribute(cudaDevAttrComputeCapabilityMinor, device) >= minor);
}

#endif
