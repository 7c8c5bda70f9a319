/* The toolkit's cuda_runtime.h, after the wrapper of cuda_runtime_api.h. */
#pragma GCC system_header
#include "../common/runtime_first.h"

/* This must stay second. */
#include_next <cuda_runtime.h>
