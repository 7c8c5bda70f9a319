/* The <math.h> of C++20 makes std::lerp a global name, which clashes with the lerp of NVIDIA's helper_math.h. Here it
 * makes another name global instead. std::lerp itself stays. */
#pragma GCC system_header

#if defined(__cplusplus) && !defined(_GLIBCXX_INCLUDE_NEXT_C_HEADERS)
extern "C++" {
#include <cmath>

namespace std {
void nvccShimInPlaceOfLerp();
}
}
#define lerp nvccShimInPlaceOfLerp
#include_next <math.h>
#undef lerp
#else
#include_next <math.h>
#endif
