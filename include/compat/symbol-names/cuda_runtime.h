/* The toolkit's cuda_runtime.h, after the wrapper of cuda_runtime_api.h. */
#pragma GCC system_header
#include_next <cuda_runtime.h>

#include "../common/runtime_first.h"
