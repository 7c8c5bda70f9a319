/* The statuses that the cuFFT of CUDA 13 no longer returns, with their old values. Nearly every function that prints
 * a cufftResult names them, the one in the helper_cuda.h of NVIDIA's samples included. */
#if CUFFT_VER_MAJOR >= 12 && !defined(NVCC_SHIM_CUFFT_STATUSES_H)
#define NVCC_SHIM_CUFFT_STATUSES_H

#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)

#endif
