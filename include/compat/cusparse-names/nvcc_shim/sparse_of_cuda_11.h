/* The functions and constants of cuSPARSE that CUDA 12 removed. Comes after sparse_of_cuda_10.h. */

#define CUSPARSE_MV_ALG_DEFAULT CUSPARSE_SPMV_ALG_DEFAULT
#define CUSPARSE_COOMV_ALG CUSPARSE_SPMV_COO_ALG1
#define CUSPARSE_CSRMV_ALG1 CUSPARSE_SPMV_CSR_ALG1
#define CUSPARSE_CSRMV_ALG2 CUSPARSE_SPMV_CSR_ALG2
#define CUSPARSE_MM_ALG_DEFAULT CUSPARSE_SPMM_ALG_DEFAULT
#define CUSPARSE_COOMM_ALG1 CUSPARSE_SPMM_COO_ALG1
#define CUSPARSE_COOMM_ALG2 CUSPARSE_SPMM_COO_ALG2
#define CUSPARSE_COOMM_ALG3 CUSPARSE_SPMM_COO_ALG3
#define CUSPARSE_CSRMM_ALG1 CUSPARSE_SPMM_CSR_ALG1
#define CUSPARSE_CSR2CSC_ALG2 CUSPARSE_CSR2CSC_ALG1

/* The solver for blocks has stayed, and compressed rows are blocks of one value. */
#define csrsv2Info_t bsrsv2Info_t
#define cusparseCreateCsrsv2Info cusparseCreateBsrsv2Info
#define cusparseDestroyCsrsv2Info cusparseDestroyBsrsv2Info
#define cusparseXcsrsv2_zeroPivot cusparseXbsrsv2_zeroPivot

#define NVCC_SHIM_SECOND_SOLVER(X, T, TYPE)                                                                            \
  NVCC_SHIM_SPARSE cusparse##X##csrsv2_bufferSize(cusparseHandle_t handle, cusparseOperation_t op, int m, int count,   \
                                                  NVCC_SHIM_MATRIX(T), csrsv2Info_t info, int* size) {                 \
    return cusparse##X##bsrsv2_bufferSize(handle, CUSPARSE_DIRECTION_ROW, op, m, count, a, (T*)values, offsets,        \
                                          indices, 1, info, size);                                                     \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsv2_bufferSizeExt(cusparseHandle_t handle, cusparseOperation_t op, int m,           \
                                                     int count, NVCC_SHIM_MATRIX(T), csrsv2Info_t info,                \
                                                     size_t* size) {                                                   \
    int bytes = 0;                                                                                                     \
    const cusparseStatus_t status =                                                                                    \
        cusparse##X##csrsv2_bufferSize(handle, op, m, count, a, values, offsets, indices, info, &bytes);               \
    *size = (size_t)bytes;                                                                                             \
    return status;                                                                                                     \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsv2_analysis(cusparseHandle_t handle, cusparseOperation_t op, int m, int count,     \
                                                NVCC_SHIM_MATRIX(T), csrsv2Info_t info, cusparseSolvePolicy_t policy,  \
                                                void* buffer) {                                                        \
    return cusparse##X##bsrsv2_analysis(handle, CUSPARSE_DIRECTION_ROW, op, m, count, a, values, offsets, indices, 1,  \
                                        info, policy, buffer);                                                         \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsv2_solve(cusparseHandle_t handle, cusparseOperation_t op, int m, int count,        \
                                             const T* alpha, NVCC_SHIM_MATRIX(T), csrsv2Info_t info, const T* b, T* x, \
                                             cusparseSolvePolicy_t policy, void* buffer) {                             \
    return cusparse##X##bsrsv2_solve(handle, CUSPARSE_DIRECTION_ROW, op, m, count, alpha, a, values, offsets, indices, \
                                     1, info, b, x, policy, buffer);                                                   \
  }

#define NVCC_SHIM_DENSE_CONVERSIONS(X, T, TYPE)                                                                        \
  NVCC_SHIM_SPARSE cusparse##X##csr2dense(cusparseHandle_t handle, int m, int n, NVCC_SHIM_MATRIX(T), T* dense,        \
                                          int stride) {                                                                \
    return nvccShimToDense(nvccShimBeginSparse(handle, TYPE), NVCC_SHIM_GIVEN(m, n, -1), dense, stride,                \
                           CUSPARSE_ORDER_COL);                                                                        \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csc2dense(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a,                 \
                                          const T* values, const int* indices, const int* offsets, T* dense,           \
                                          int stride) {                                                                \
    return nvccShimToDense(nvccShimBeginSparse(handle, TYPE), NVCC_SHIM_GIVEN(n, m, -1), dense, stride,                \
                           CUSPARSE_ORDER_ROW);                                                                        \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##dense2csr(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a, const T* dense, \
                                          int stride, const int* counts, T* values, int* offsets, int* indices) {      \
    return nvccShimFromDense(nvccShimBeginSparse(handle, TYPE), NVCC_SHIM_GIVEN(m, n, 0), dense, stride,               \
                             CUSPARSE_ORDER_COL);                                                                      \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##dense2csc(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a, const T* dense, \
                                          int stride, const int* counts, T* values, int* indices, int* offsets) {      \
    return nvccShimFromDense(nvccShimBeginSparse(handle, TYPE), NVCC_SHIM_GIVEN(n, m, 0), dense, stride,               \
                             CUSPARSE_ORDER_ROW);                                                                      \
  }

#define NVCC_SHIM_VECTORS(X, T, TYPE)                                                                                 \
  NVCC_SHIM_SPARSE cusparse##X##axpyi(cusparseHandle_t handle, int count, const T* alpha, const T* values,            \
                                      const int* indices, T* y, cusparseIndexBase_t base) {                           \
    return nvccShimOnVectors(nvccShimBeginSparse(handle, TYPE), nvccShimAddMultiple, count, values, indices, base, y, \
                             alpha);                                                                                  \
  }                                                                                                                   \
  NVCC_SHIM_SPARSE cusparse##X##gthr(cusparseHandle_t handle, int count, const T* y, T* values, const int* indices,   \
                                     cusparseIndexBase_t base) {                                                      \
    return nvccShimOnVectors(nvccShimBeginSparse(handle, TYPE), nvccShimGather, count, values, indices, base, y, 0);  \
  }                                                                                                                   \
  NVCC_SHIM_SPARSE cusparse##X##sctr(cusparseHandle_t handle, int count, const T* values, const int* indices, T* y,   \
                                     cusparseIndexBase_t base) {                                                      \
    return nvccShimOnVectors(nvccShimBeginSparse(handle, TYPE), nvccShimScatter, count, values, indices, base, y, 0); \
  }

NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_SECOND_SOLVER)
NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_DENSE_CONVERSIONS)
NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_VECTORS)
