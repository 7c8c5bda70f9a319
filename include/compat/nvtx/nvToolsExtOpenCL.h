/* NVTX 3 has the same functions, and needs no library. An older header serves only where NVTX 3 is missing. */
#pragma GCC system_header

#if !__has_include(<nvtx3/nvToolsExtOpenCL.h>) && __has_include_next(<nvToolsExtOpenCL.h>)
#include_next <nvToolsExtOpenCL.h>
#else
#include <nvtx3/nvToolsExtOpenCL.h>
#endif
