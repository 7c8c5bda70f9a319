/* The toolkit's cudaVDPAUTypedefs.h, with the unversioned types that CUDA 13 removed. */
#ifndef NVCC_SHIM_CUDA_VDPAU_TYPEDEFS_H
#define NVCC_SHIM_CUDA_VDPAU_TYPEDEFS_H
#pragma GCC system_header

#include_next <cudaVDPAUTypedefs.h>

#if CUDA_VERSION >= 13000 && CUDA_VERSION < 14000
typedef PFN_cuVDPAUGetDevice_v3010 PFN_cuVDPAUGetDevice;
typedef PFN_cuVDPAUCtxCreate_v3020 PFN_cuVDPAUCtxCreate;
typedef PFN_cuGraphicsVDPAURegisterVideoSurface_v3010 PFN_cuGraphicsVDPAURegisterVideoSurface;
typedef PFN_cuGraphicsVDPAURegisterOutputSurface_v3010 PFN_cuGraphicsVDPAURegisterOutputSurface;
#endif

#endif
