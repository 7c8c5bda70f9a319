// What the self-checking programs share: one line of output, and status 0 or 1.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check::RequireSuccess((call), #call)

namespace check {

inline void RequireSuccess(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
  std::exit(1);
}

inline void RequireEqual(int actual, int expected, const char* what) {
  if (actual == expected) return;
  std::fprintf(stderr, "wrong result: %s is %d, expected %d\n", what, actual, expected);
  std::exit(1);
}

// A launch returns nothing: "no kernel image" shows only in the last error, a fault only after waiting.
inline void FinishLaunch() {
  RequireSuccess(cudaGetLastError(), "kernel launch");
  RequireSuccess(cudaDeviceSynchronize(), "kernel execution");
}

// The virtual architecture that the running device code was compiled for, such as 90.
static __device__ __forceinline__ int RunningArch() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__ / 10;
#else
  return 0;
#endif
}

inline int ReportSuccess(const char* name, int arch) {
  std::printf("%s: ok, ran as compute_%d\n", name, arch);
  return 0;
}

// Integers in device memory, zero at first.
class DeviceInts {
 public:
  explicit DeviceInts(int count) : count_(count) {
    CHECK(cudaMalloc(&data_, Bytes()));
    CHECK(cudaMemset(data_, 0, Bytes()));
  }
  DeviceInts(const DeviceInts&) = delete;
  DeviceInts& operator=(const DeviceInts&) = delete;
  ~DeviceInts() { cudaFree(data_); }

  int* data() const { return data_; }

  void Write(const int* values) { CHECK(cudaMemcpy(data_, values, Bytes(), cudaMemcpyHostToDevice)); }

  std::vector<int> Read() const {
    std::vector<int> values(count_);
    CHECK(cudaMemcpy(values.data(), data_, Bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  size_t Bytes() const { return count_ * sizeof(int); }

  int count_;
  int* data_ = nullptr;
};

}  // namespace check
