/* The toolkit's texture_types.h, with the structures of references. The name may also be a project's own. */
#pragma GCC system_header
#include_next <texture_types.h>

#include "nvcc_shim_textures/structures.h"
