// Thrust 3 removed this header. Its names come with config.h.
#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/type_traits/remove_cvref.h>)
#include_next <thrust/type_traits/remove_cvref.h>
#else
#include <thrust/detail/config.h>
#endif
