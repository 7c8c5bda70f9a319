/* Shows the project's own lines the architecture that they asked for. The toolkit's headers have been read by now. */
#pragma GCC system_header
#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ NVCC_SHIM_ASKED_ARCH
#endif
