/* The toolkit's cuda_runtime_api.h, with what CUDA 13 took from it restored (docs/compatibility.md).
 *
 * The toolkit's headers find each other as neighbours, which no include path can intercept. So each header through
 * which a project may first reach the runtime has a namesake in this directory that includes this file first.
 *
 * In a view these files hide the toolkit's, which stay within reach through the link nvcc_shim_toolkit. Elsewhere
 * this directory comes first on the include path and the toolkit's follows. A file may be found once in each place,
 * so none of them has an include guard. All of them are valid C89 and C++98, with GNU extensions. */
#ifndef __CUDACC_RTC__ /* NVRTC compiles no host code, and gets the toolkit's headers as they are. */
#pragma GCC system_header
#include "nvcc_shim/begin_fields.h"
#endif

/* CUDA 13's launch stubs cache a handle in a guarded static, which needs libstdc++. This selects the toolkit's other
 * stubs, the default of CUDA 12, so that kernel objects link with gcc and the project's own statics stay guarded. */
#if (defined(__CUDACC__) || defined(__CUDA_INTERNAL_COMPILATION__)) && !defined(__NV_LEGACY_LAUNCH)
#define __NV_LEGACY_LAUNCH 1
#endif

/* nvcc's last pass compiles source that already holds the functions. It reads only the types again, through
 * builtin_types.h. */
#ifndef __CUDA_INTERNAL_COMPILATION__

#if __has_include("nvcc_shim_toolkit/cuda_runtime_api.h")
#include "nvcc_shim_toolkit/cuda_runtime_api.h"
#else
#include_next <cuda_runtime_api.h>
#endif

#include "nvcc_shim/end_fields.h"

#if CUDART_VERSION >= 13000 && !defined(__CUDACC_RTC__)
#include "nvcc_shim/fill_fields.h"
#include "nvcc_shim/old_signatures.h"
#include "nvcc_shim/removed_functions.h"
#endif

#endif
