// THC's matrix products, which call cuBLAS on PyTorch's current handle and stream.
#pragma once

// PyTorch's header needs these, and a bare toolkit lacks them.
#if __has_include(<cublas_v2.h>) && __has_include(<cusparse.h>) && __has_include(<cusolverDn.h>)

#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/Exceptions.h>

#include <algorithm>
#include <climits>

#include "th_blas.h"

namespace nvcc_shim {

inline cublasOperation_t thc_operation(char operation) { return th_transposes(operation) ? CUBLAS_OP_T : CUBLAS_OP_N; }

inline int thc_size(int64_t size) {
  TORCH_CHECK(size <= INT_MAX, "cuBLAS takes no size above ", INT_MAX);
  return static_cast<int>(size);
}

// The leading dimension of a matrix with one stored column means nothing. cuBLAS checks it all the same.
inline int thc_leading(char operation, int64_t rows, int64_t columns, int64_t leading) {
  if (th_transposes(operation)) std::swap(rows, columns);
  return thc_size(columns <= 1 ? std::max<int64_t>(rows, 1) : leading);
}

// `A` and `C` are pointers to matrices, or to lists of them. A batched `function` takes their `count` last.
template <class T, class A, class C, class Function, class... Count>
void thc_gemm(Function function, char operation_a, char operation_b, int64_t m, int64_t n, int64_t k, T alpha, A a,
              int64_t lda, A b, int64_t ldb, T beta, C c, int64_t ldc, Count... count) {
  TORCH_CUDABLAS_CHECK(function(at::cuda::getCurrentCUDABlasHandle(), thc_operation(operation_a),
                                thc_operation(operation_b), thc_size(m), thc_size(n), thc_size(k), &alpha, a,
                                thc_leading(operation_a, m, k, lda), b, thc_leading(operation_b, k, n, ldb), &beta, c,
                                thc_leading('n', m, n, ldc), thc_size(count)...));
}

template <class T, class Function>
void thc_gemv(Function function, char operation, int64_t m, int64_t n, T alpha, const T* a, int64_t lda, const T* x,
              int64_t step_x, T beta, T* y, int64_t step_y) {
  TORCH_CUDABLAS_CHECK(function(at::cuda::getCurrentCUDABlasHandle(), thc_operation(operation), thc_size(m),
                                thc_size(n), &alpha, a, thc_leading('n', m, n, lda), x, thc_size(step_x), &beta, y,
                                thc_size(step_y)));
}

}  // namespace nvcc_shim

#define NVCC_SHIM_THC_GEMM(T, function, state, ...) \
  ((void)sizeof(state), ::nvcc_shim::thc_gemm<T, const T*, T*>(function, __VA_ARGS__))
#define NVCC_SHIM_THC_BATCH(T, function, state, ...) \
  ((void)sizeof(state), ::nvcc_shim::thc_gemm<T, const T* const*, T* const*>(function, __VA_ARGS__))

#define THCudaBlas_Sgemm(...) NVCC_SHIM_THC_GEMM(float, cublasSgemm, __VA_ARGS__)
#define THCudaBlas_Dgemm(...) NVCC_SHIM_THC_GEMM(double, cublasDgemm, __VA_ARGS__)
#define THCudaBlas_SgemmBatched(...) NVCC_SHIM_THC_BATCH(float, cublasSgemmBatched, __VA_ARGS__)
#define THCudaBlas_DgemmBatched(...) NVCC_SHIM_THC_BATCH(double, cublasDgemmBatched, __VA_ARGS__)
#define THCudaBlas_Sgemv(state, ...) ((void)sizeof(state), ::nvcc_shim::thc_gemv<float>(cublasSgemv, __VA_ARGS__))
#define THCudaBlas_Dgemv(state, ...) ((void)sizeof(state), ::nvcc_shim::thc_gemv<double>(cublasDgemv, __VA_ARGS__))

#define THCublasCheck TORCH_CUDABLAS_CHECK
#define THCState_getCurrentBlasHandle(state) ((void)sizeof(state), ::at::cuda::getCurrentCUDABlasHandle())
#define THCState_getCurrentDeviceProperties(state) ((void)sizeof(state), ::at::cuda::getCurrentDeviceProperties())

#endif
