// Thrust 3 removed this header. Members that the standard's optional lacks, such as map, stay missing.
#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/optional.h>)
#include_next <thrust/optional.h>
#else
#include <thrust/detail/config.h>

#include <cuda/std/optional>

THRUST_NAMESPACE_BEGIN
using ::cuda::std::make_optional;
using ::cuda::std::nullopt;
using ::cuda::std::nullopt_t;
using ::cuda::std::optional;
THRUST_NAMESPACE_END
#endif
