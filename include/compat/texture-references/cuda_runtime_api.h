/* The toolkit's cuda_runtime_api.h, with the C interface of the texture and surface references that CUDA 12 removed.
 *
 * The compiler still turns a reference into a .texref or .surfref of the device module, and the driver still binds
 * those. These headers supply what lay between: the types, the fetches, and the runtime's part in binding.
 *
 * A wrapper may be reached more than once on the way to the toolkit's file, so none has an include guard. nvcc's last
 * pass already holds the functions, and clang's CUDA mode (__CUDA__) registers its references in another way. */
#pragma GCC system_header
#include_next <cuda_runtime_api.h>

#if CUDART_VERSION >= 12000 && !defined(__CUDA_INTERNAL_COMPILATION__) && !defined(__CUDA__)
#include "nvcc_shim_textures/bind.h"
#include "nvcc_shim_textures/launch.h"
#endif
