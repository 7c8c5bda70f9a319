/* The toolkit's cuda_runtime.h, which would reach cuda_runtime_api.h past the one in this folder. */
#pragma GCC system_header
#include_next <cuda_runtime.h>

#ifdef CUDART_VERSION
#include <cuda_runtime_api.h>
#endif
