/* NVTX 3 has the same functions, and needs no library. An older header serves only where NVTX 3 is missing. */
#pragma GCC system_header

#if !__has_include(<nvtx3/nvToolsExt.h>) && __has_include_next(<nvToolsExt.h>)
#include_next <nvToolsExt.h>
#else
#include <nvtx3/nvToolsExt.h>
#endif
