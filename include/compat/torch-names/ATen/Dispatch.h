// PyTorch's Dispatch.h, whose AT_DISPATCH macros take tensor.type() again.
#pragma once
#pragma GCC system_header

#include_next <ATen/Dispatch.h>

namespace at {
class DeprecatedTypeProperties;
}  // namespace at

namespace detail {

// The macros pass their first argument to this function. As a template it needs no further header, and gives way to
// the overload of an older PyTorch.
template <class Type, class = typename std::enable_if<std::is_same<Type, at::DeprecatedTypeProperties>::value>::type>
at::ScalarType scalar_type(const Type& type) {
  return type.scalarType();
}

}  // namespace detail

#ifndef AT_DISPATCH_ALL_TYPES_AND_HALF
#define AT_DISPATCH_ALL_TYPES_AND_HALF(...) AT_DISPATCH_ALL_TYPES_AND(at::ScalarType::Half, __VA_ARGS__)
#endif
