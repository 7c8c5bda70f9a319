// The type traits and macros that CUB removed during version 2.
#pragma once

#ifndef CUB_ALIGN
#define CUB_ALIGN(bytes) __attribute__((aligned(bytes)))
#endif
#ifndef CUB_STATIC_ASSERT
#define CUB_STATIC_ASSERT(condition, message) static_assert(bool(condition), #message)
#endif

#include <cuda/std/type_traits>

CUB_NAMESPACE_BEGIN
namespace nvcc_shim_restored {

template <bool Condition, class Then, class Else>
struct If {
  using Type = typename ::cuda::std::conditional<Condition, Then, Else>::type;
};

template <bool Condition, class T = void>
struct EnableIf {};

template <class T>
struct EnableIf<true, T> {
  using Type = T;
};

template <class A, class B>
struct Equals {
  static constexpr int VALUE = ::cuda::std::is_same<A, B>::value;
  static constexpr int NEGATE = !VALUE;
};

template <class T>
struct IsPointer {
  static constexpr int VALUE = ::cuda::std::is_pointer<T>::value;
};

template <class T>
struct IsVolatile {
  static constexpr int VALUE = ::cuda::std::is_volatile<T>::value;
};

template <class T, class = T>
struct RemoveQualifiers {
  using Type = typename ::cuda::std::remove_cv<T>::type;
};

}  // namespace nvcc_shim_restored
using namespace nvcc_shim_restored;
CUB_NAMESPACE_END
