// The traits that CUB removed during version 2, beside a name that the project itself adds to CUB.
#include <cub/util_type.cuh>

#if CUB_VERSION >= 300000
namespace cub {
using Max = char;
}
static_assert(sizeof(cub::Max) == 1 && cub::Equals<cub::Max, char>::VALUE, "the project's own name wins");
#endif

CUB_STATIC_ASSERT((cub::Equals<cub::If<false, int, char>::Type, cub::EnableIf<true, char>::Type>::VALUE), "types");
CUB_STATIC_ASSERT(cub::IsPointer<int*>::VALUE&& cub::IsVolatile<volatile int>::VALUE, "kinds");
CUB_STATIC_ASSERT((!cub::Equals<cub::RemoveQualifiers<const int>::Type, int>::NEGATE), "qualifiers");

struct CUB_ALIGN(32) Aligned {};
static_assert(alignof(Aligned) == 32, "alignment");
