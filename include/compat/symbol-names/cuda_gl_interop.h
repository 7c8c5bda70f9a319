/* The toolkit's cuda_gl_interop.h, after the wrapper of cuda_runtime_api.h. */
#pragma GCC system_header
#include_next <cuda_gl_interop.h>

#include "../common/runtime_first.h"
