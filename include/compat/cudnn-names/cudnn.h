/* The library's cudnn.h, with cuDNN 7's functions that choose an algorithm, and its versioned names. */
#pragma GCC system_header
#include_next <cudnn.h>

#if CUDNN_MAJOR >= 8 && !defined(NVCC_SHIM_CUDNN_NAMES)
#define NVCC_SHIM_CUDNN_NAMES

/* cuDNN ranks the algorithms, fastest first. The choice is the first that works and
 * needs no more workspace than the caller allows. */
#define NVCC_SHIM_ALGORITHM_GETTER(Pass, Short, PASS, First, Second, Result)                                           \
  typedef enum {                                                                                                       \
    CUDNN_CONVOLUTION_##PASS##_NO_WORKSPACE,                                                                           \
    CUDNN_CONVOLUTION_##PASS##_PREFER_FASTEST,                                                                         \
    CUDNN_CONVOLUTION_##PASS##_SPECIFY_WORKSPACE_LIMIT                                                                 \
  } cudnnConvolution##Short##Preference_t;                                                                             \
                                                                                                                       \
  static __inline__ cudnnStatus_t cudnnGetConvolution##Pass##Algorithm(                                                \
      cudnnHandle_t handle, First first, Second second, cudnnConvolutionDescriptor_t convolution, Result result,       \
      cudnnConvolution##Short##Preference_t preference, size_t limit, cudnnConvolution##Short##Algo_t* algorithm) {    \
    cudnnConvolution##Short##AlgoPerf_t ranked[32];                                                                    \
    int count, i;                                                                                                      \
    size_t size;                                                                                                       \
    cudnnStatus_t status =                                                                                             \
        cudnnGetConvolution##Pass##Algorithm_v7(handle, first, second, convolution, result, 32, &count, ranked);       \
    if (status != CUDNN_STATUS_SUCCESS) return status;                                                                 \
    if (preference == CUDNN_CONVOLUTION_##PASS##_NO_WORKSPACE) limit = 0;                                              \
    if (preference == CUDNN_CONVOLUTION_##PASS##_PREFER_FASTEST) limit = (size_t)-1;                                   \
    for (i = 0; i < count; ++i) {                                                                                      \
      if (ranked[i].status != CUDNN_STATUS_SUCCESS) continue;                                                          \
      status =                                                                                                         \
          cudnnGetConvolution##Pass##WorkspaceSize(handle, first, second, convolution, result, ranked[i].algo, &size); \
      if (status != CUDNN_STATUS_SUCCESS || size > limit) continue;                                                    \
      *algorithm = ranked[i].algo;                                                                                     \
      return CUDNN_STATUS_SUCCESS;                                                                                     \
    }                                                                                                                  \
    return CUDNN_STATUS_NOT_SUPPORTED;                                                                                 \
  }

NVCC_SHIM_ALGORITHM_GETTER(Forward, Fwd, FWD, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t)
NVCC_SHIM_ALGORITHM_GETTER(BackwardData, BwdData, BWD_DATA, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t,
                           cudnnTensorDescriptor_t)
NVCC_SHIM_ALGORITHM_GETTER(BackwardFilter, BwdFilter, BWD_FILTER, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
                           cudnnFilterDescriptor_t)

/* The plain name now takes the arguments of each of these. */
#define cudnnAddTensor_v3 cudnnAddTensor
#define cudnnConvolutionBackwardData_v3 cudnnConvolutionBackwardData
#define cudnnConvolutionBackwardFilter_v3 cudnnConvolutionBackwardFilter
#define cudnnSetConvolution2dDescriptor_v5 cudnnSetConvolution2dDescriptor
#define cudnnSetFilter4dDescriptor_v4 cudnnSetFilter4dDescriptor
#define cudnnSetPooling2dDescriptor_v4 cudnnSetPooling2dDescriptor

#endif
