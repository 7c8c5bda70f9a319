/* The toolkit's cuda.h, with the constants that it has lost. The driver rejects the targets, as it must. */
#pragma GCC system_header
#include_next <cuda.h>

#if defined(__cuda_cuda_h__) && !defined(CU_COMPUTEMODE_EXCLUSIVE)
#define CU_COMPUTEMODE_EXCLUSIVE ((CUcomputemode)1)
#define CU_TARGET_COMPUTE_10 ((CUjit_target)10)
#define CU_TARGET_COMPUTE_11 ((CUjit_target)11)
#define CU_TARGET_COMPUTE_12 ((CUjit_target)12)
#define CU_TARGET_COMPUTE_13 ((CUjit_target)13)
#define CU_TARGET_COMPUTE_20 ((CUjit_target)20)
#define CU_TARGET_COMPUTE_21 ((CUjit_target)21)
#if CUDA_VERSION >= 12000
#define CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1
#define CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2 CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS
#define CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2 CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR
#endif
#endif
