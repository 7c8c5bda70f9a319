// A copy of CUB from before 2021 reads this header, and includes Thrust if it finds a version here. Today's Thrust
// would bring in the toolkit's CUB beside the copy. So that copy, known by its macros, finds nothing.
#pragma GCC system_header

#if !defined(CUB_NS_PREFIX) || defined(CUB_NS_QUALIFIER)
#include_next <thrust/version.h>
#endif
