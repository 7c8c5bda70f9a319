// Thrust removed this header before CUDA 12. The successor hands out Thrust's pointers, where old code expects plain
// ones.
#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/system/cuda/experimental/pinned_allocator.h>)
#include_next <thrust/system/cuda/experimental/pinned_allocator.h>
#else
#include <cuda_runtime_api.h>
#include <thrust/detail/config.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

#include <cstddef>
#include <new>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {
namespace experimental {

// Allocates page-locked host memory.
template <class T>
struct pinned_allocator {
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = ::std::size_t;
  using difference_type = ::std::ptrdiff_t;

  template <class Other>
  struct rebind {
    using other = pinned_allocator<Other>;
  };

  pinned_allocator() = default;
  template <class Other>
  __host__ __device__ pinned_allocator(const pinned_allocator<Other>&) {}

  T* allocate(size_type count, const T* = nullptr) {
    if (count > max_size()) throw ::std::bad_alloc();
    void* memory = nullptr;
    if (cudaMallocHost(&memory, count * sizeof(T)) != cudaSuccess) {
      cudaGetLastError();
      throw ::std::bad_alloc();
    }
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, size_type) {
    const cudaError_t status = cudaFreeHost(memory);
    if (status != cudaSuccess) {
      cudaGetLastError();
      throw system_error(status, cuda_category());
    }
  }

  size_type max_size() const { return size_type(-1) / sizeof(T); }
  __host__ __device__ bool operator==(const pinned_allocator&) const { return true; }
  __host__ __device__ bool operator!=(const pinned_allocator&) const { return false; }
};

}  // namespace experimental
}  // namespace cuda
}  // namespace system

namespace cuda {
namespace experimental {
using system::cuda::experimental::pinned_allocator;
}  // namespace experimental
}  // namespace cuda
THRUST_NAMESPACE_END
#endif
