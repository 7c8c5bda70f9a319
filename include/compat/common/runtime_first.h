/* Reads the C interface ahead of a toolkit header that would reach it as a neighbour, past every wrapper. Nothing is
 * read where the include path holds no toolkit, since a project may have a cuda_runtime.h of its own. */
#if __has_include(<crt/host_config.h>) && !defined(__CUDA__)
#include <cuda_runtime_api.h>
#endif
