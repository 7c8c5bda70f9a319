// The function objects that Thrust 3 removed from functional.h.
#pragma once

#include <cuda/std/type_traits>

THRUST_NAMESPACE_BEGIN
namespace nvcc_shim_restored {

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

// A temporary comes back by value, since a transform_iterator would otherwise return a dangling reference to it.
template <class T = void>
struct identity : unary_function<T, T> {
  _CCCL_HOST_DEVICE constexpr const T& operator()(const T& value) const { return value; }
  _CCCL_EXEC_CHECK_DISABLE
  _CCCL_HOST_DEVICE constexpr T operator()(T&& value) const { return static_cast<T&&>(value); }
};

template <>
struct identity<void> {
  using is_transparent = void;

  _CCCL_EXEC_CHECK_DISABLE
  template <class T>
  _CCCL_HOST_DEVICE constexpr T operator()(T&& value) const {
    return static_cast<T&&>(value);
  }
};

// The negators convert their arguments to the types that the predicate names. Thrust 3's own predicates name none, so
// they get the arguments as they come.
template <class Predicate, class = void>
struct unary_negate {
  _CCCL_HOST_DEVICE explicit unary_negate(Predicate predicate) : pred(predicate) {}
  _CCCL_EXEC_CHECK_DISABLE
  template <class T>
  _CCCL_HOST_DEVICE bool operator()(const T& value) const {
    return !pred(value);
  }
  mutable Predicate pred;
};

template <class Predicate>
struct unary_negate<Predicate, ::cuda::std::void_t<typename Predicate::argument_type>>
    : unary_function<typename Predicate::argument_type, bool> {
  _CCCL_HOST_DEVICE explicit unary_negate(Predicate predicate) : pred(predicate) {}
  _CCCL_EXEC_CHECK_DISABLE
  _CCCL_HOST_DEVICE bool operator()(const typename Predicate::argument_type& value) const { return !pred(value); }
  mutable Predicate pred;
};

template <class Predicate, class = void>
struct binary_negate {
  _CCCL_HOST_DEVICE explicit binary_negate(Predicate predicate) : pred(predicate) {}
  _CCCL_EXEC_CHECK_DISABLE
  template <class First, class Second>
  _CCCL_HOST_DEVICE bool operator()(const First& first, const Second& second) const {
    return !pred(first, second);
  }
  mutable Predicate pred;
};

template <class Predicate>
struct binary_negate<Predicate, ::cuda::std::void_t<typename Predicate::first_argument_type>>
    : binary_function<typename Predicate::first_argument_type, typename Predicate::second_argument_type, bool> {
  _CCCL_HOST_DEVICE explicit binary_negate(Predicate predicate) : pred(predicate) {}
  _CCCL_EXEC_CHECK_DISABLE
  _CCCL_HOST_DEVICE bool operator()(const typename Predicate::first_argument_type& first,
                                    const typename Predicate::second_argument_type& second) const {
    return !pred(first, second);
  }
  mutable Predicate pred;
};

template <class Predicate>
_CCCL_HOST_DEVICE unary_negate<Predicate> not1(const Predicate& predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
_CCCL_HOST_DEVICE binary_negate<Predicate> not2(const Predicate& predicate) {
  return binary_negate<Predicate>(predicate);
}

using ::cuda::std::remove_cvref;
using ::cuda::std::remove_cvref_t;
using ::cuda::std::void_t;

}  // namespace nvcc_shim_restored
using namespace nvcc_shim_restored;
THRUST_NAMESPACE_END
