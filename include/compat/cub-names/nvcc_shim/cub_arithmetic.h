// The operators, arithmetic helpers and small types that CUB 3 removed.
#pragma once

#include <cuda_runtime_api.h>

#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

#ifndef CUB_MAX
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#endif
#ifndef CUB_MIN
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#endif
#ifndef CUB_QUOTIENT_FLOOR
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#endif
#ifndef CUB_QUOTIENT_CEILING
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y)-1) / (y))
#endif
// The last y has no parentheses in CUB 2 either, and a program's results may depend on that.
#ifndef CUB_ROUND_UP_NEAREST
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * y)
#endif
#ifndef CUB_ROUND_DOWN_NEAREST
#define CUB_ROUND_DOWN_NEAREST(x, y) (CUB_QUOTIENT_FLOOR(x, y) * y)
#endif

CUB_NAMESPACE_BEGIN
namespace nvcc_shim_restored {

using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;

// Max and Min keep their first operand on a tie or a NaN. Their successors in libcu++ do not.
struct Max {
  template <class A, class B>
  __host__ __device__ constexpr ::cuda::std::common_type_t<A, B> operator()(A&& a, B&& b) const {
    return b > a ? b : a;
  }
};

struct Min {
  template <class A, class B>
  __host__ __device__ constexpr ::cuda::std::common_type_t<A, B> operator()(A&& a, B&& b) const {
    return b < a ? b : a;
  }
};

// The parentheses keep a project's own min and max macros away.
template <class A, class B>
__host__ __device__ constexpr auto(min)(A&& a, B&& b) -> decltype(a < b ? static_cast<A&&>(a) : static_cast<B&&>(b)) {
  return a < b ? static_cast<A&&>(a) : static_cast<B&&>(b);
}

template <class A, class B>
__host__ __device__ constexpr auto(max)(A&& a, B&& b) -> decltype(a < b ? static_cast<B&&>(b) : static_cast<A&&>(a)) {
  return a < b ? static_cast<B&&>(b) : static_cast<A&&>(a);
}

// Does not overflow when the numerator is near the limit of its type.
template <class Numerator, class Denominator>
__host__ __device__ constexpr Numerator DivideAndRoundUp(Numerator n, Denominator d) {
  return static_cast<Numerator>(n / d + (n % d != 0));
}

template <class T>
__host__ __device__ void Swap(T& a, T& b) {
  T old_a = a;
  a = b;
  b = old_a;
}

template <int N>
struct Int2Type {
  enum { VALUE = N };
};

template <class T, int Count>
struct ArrayWrapper {
  T array[Count];
  __host__ __device__ ArrayWrapper() {}
};

template <class T>
struct FpLimits {
  static_assert(::cuda::std::numeric_limits<T>::is_specialized, "cub::FpLimits does not know this type");
  __host__ __device__ static T Max() { return (::cuda::std::numeric_limits<T>::max)(); }
  __host__ __device__ static T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }
};

// Divides one block of storage into parts that start at multiples of 256 bytes. Given no storage, reports the size.
template <int Count>
__host__ __device__ cudaError_t AliasTemporaries(void* storage, size_t& storage_bytes, void* (&parts)[Count],
                                                 const size_t (&part_bytes)[Count]) {
  const size_t alignment = 256;
  size_t needed = alignment - 1;
  for (size_t bytes : part_bytes) needed += DivideAndRoundUp(bytes, alignment) * alignment;
  if (storage == nullptr) {
    storage_bytes = needed;
    return cudaSuccess;
  }
  if (storage_bytes < needed) return cudaErrorInvalidValue;

  size_t address = reinterpret_cast<size_t>(storage);
  for (int i = 0; i < Count; ++i) {
    address = DivideAndRoundUp(address, alignment) * alignment;
    parts[i] = reinterpret_cast<void*>(address);
    address += part_bytes[i];
  }
  return cudaSuccess;
}

}  // namespace nvcc_shim_restored
CUB_NAMESPACE_END
