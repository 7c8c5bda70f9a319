// TH's matrix products on the CPU, which follow BLAS: matrices are stored column by column.
#pragma once

#ifdef __cplusplus

#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>

namespace nvcc_shim {

inline bool th_transposes(char operation) { return operation != 'n' && operation != 'N'; }

// The matrix that has these rows and columns once `operation` is applied to it.
template <class T>
at::Tensor th_matrix(const T* data, char operation, int64_t rows, int64_t columns, int64_t leading) {
  const int64_t row_stride = th_transposes(operation) ? leading : 1;
  const int64_t column_stride = th_transposes(operation) ? 1 : leading;
  return at::from_blob(const_cast<T*>(data), {rows, columns}, {row_stride, column_stride},
                       at::TensorOptions(c10::CppTypeToScalarType<T>::value));
}

template <class T>
void th_gemm(char operation_a, char operation_b, int64_t m, int64_t n, int64_t k, T alpha, const T* a, int64_t lda,
             const T* b, int64_t ldb, T beta, T* c, int64_t ldc) {
  th_matrix(c, 'n', m, n, ldc)
      .addmm_(th_matrix(a, operation_a, m, k, lda), th_matrix(b, operation_b, k, n, ldb), beta, alpha);
}

// A vector is a matrix of one column, with its step as the distance between rows.
template <class T>
void th_gemv(char operation, int64_t m, int64_t n, T alpha, const T* a, int64_t lda, const T* x, int64_t step_x, T beta,
             T* y, int64_t step_y) {
  const int64_t rows = th_transposes(operation) ? n : m;
  const int64_t columns = th_transposes(operation) ? m : n;
  th_matrix(y, 't', rows, 1, step_y)
      .addmm_(th_matrix(a, operation, rows, columns, lda), th_matrix(x, 't', columns, 1, step_x), beta, alpha);
}

}  // namespace nvcc_shim

#define THFloatBlas_gemm ::nvcc_shim::th_gemm<float>
#define THDoubleBlas_gemm ::nvcc_shim::th_gemm<double>
#define THFloatBlas_gemv ::nvcc_shim::th_gemv<float>
#define THDoubleBlas_gemv ::nvcc_shim::th_gemv<double>

#endif
