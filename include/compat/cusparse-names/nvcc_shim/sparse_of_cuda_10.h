/* The functions of cuSPARSE that CUDA 11 removed. */
#include "sparse_operations.h"

#define NVCC_SHIM_SPARSE static __inline__ cusparseStatus_t

/* The analysis is made where it is needed, so there is nothing to keep. */
typedef struct cusparseSolveAnalysisInfo* cusparseSolveAnalysisInfo_t;

NVCC_SHIM_SPARSE cusparseCreateSolveAnalysisInfo(cusparseSolveAnalysisInfo_t* info) {
  *info = (cusparseSolveAnalysisInfo_t)__builtin_malloc(1);
  return *info ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED;
}

NVCC_SHIM_SPARSE cusparseDestroySolveAnalysisInfo(cusparseSolveAnalysisInfo_t info) {
  __builtin_free(info);
  return CUSPARSE_STATUS_SUCCESS;
}

/* The hybrid format was opaque, so a copy of the compressed rows serves. */
typedef struct cusparseHybMat {
  struct nvccShimCsr copy;
} * cusparseHybMat_t;

typedef enum {
  CUSPARSE_HYB_PARTITION_AUTO,
  CUSPARSE_HYB_PARTITION_USER,
  CUSPARSE_HYB_PARTITION_MAX
} cusparseHybPartition_t;

NVCC_SHIM_SPARSE cusparseCreateHybMat(cusparseHybMat_t* hybrid) {
  *hybrid = (cusparseHybMat_t)__builtin_calloc(1, sizeof **hybrid);
  return *hybrid ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED;
}

static __inline__ void nvccShimEmptyHybrid(cusparseHybMat_t hybrid) {
  cudaFree((void*)hybrid->copy.values);
  cudaFree((void*)hybrid->copy.offsets);
  cudaFree((void*)hybrid->copy.indices);
  __builtin_memset(hybrid, 0, sizeof *hybrid);
}

NVCC_SHIM_SPARSE cusparseDestroyHybMat(cusparseHybMat_t hybrid) {
  if (hybrid) nvccShimEmptyHybrid(hybrid);
  __builtin_free(hybrid);
  return CUSPARSE_STATUS_SUCCESS;
}

NVCC_SHIM_SPARSE nvccShimFillHybrid(struct nvccShimSparseCall call, struct nvccShimCsr a, cusparseHybMat_t hybrid) {
  a.count = nvccShimCountOf(&call, a);
  a.values = nvccShimToDevice(&call, a.values, a.count * nvccShimValueSize(&call));
  a.offsets = (const int*)nvccShimToDevice(&call, a.offsets, (a.rows + 1) * sizeof(int));
  a.indices = (const int*)nvccShimToDevice(&call, a.indices, a.count * sizeof(int));
  if (call.status != CUSPARSE_STATUS_SUCCESS) return nvccShimEndSparse(&call);
  /* The hybrid takes over all that the call holds. */
  nvccShimEmptyHybrid(hybrid);
  hybrid->copy = a;
  return CUSPARSE_STATUS_SUCCESS;
}

NVCC_SHIM_SPARSE cusparseXcsrgemmNnz(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, int m,
                                     int n, int k, cusparseMatDescr_t a, int countA, const int* offsetsA,
                                     const int* indicesA, cusparseMatDescr_t b, int countB, const int* offsetsB,
                                     const int* indicesB, cusparseMatDescr_t c, int* offsetsC, int* total) {
  int unwanted;
  return nvccShimTimesSparse(nvccShimBeginSparse(handle, CUDA_R_32F), opA, opB,
                             nvccShimCsrOf(m, k, countA, a, 0, offsetsA, indicesA),
                             nvccShimCsrOf(k, n, countB, b, 0, offsetsB, indicesB),
                             nvccShimCsrOf(m, n, 0, c, 0, offsetsC, 0), total ? total : &unwanted);
}

NVCC_SHIM_SPARSE cusparseXcsrgeamNnz(cusparseHandle_t handle, int m, int n, cusparseMatDescr_t a, int countA,
                                     const int* offsetsA, const int* indicesA, cusparseMatDescr_t b, int countB,
                                     const int* offsetsB, const int* indicesB, cusparseMatDescr_t c, int* offsetsC,
                                     int* total) {
  struct nvccShimSparseCall call = nvccShimBeginSparse(handle, CUDA_R_32F);
  const float* one = (const float*)nvccShimScalar(&call, 1);
  size_t size = 0;
  void* buffer;
  NVCC_SHIM_STEP(&call, cusparseScsrgeam2_bufferSizeExt(handle, m, n, one, a, countA, one, offsetsA, indicesA, one, b,
                                                        countB, one, offsetsB, indicesB, c, 0, offsetsC, 0, &size));
  buffer = nvccShimWorkspace(&call, size);
  NVCC_SHIM_STEP(&call, cusparseXcsrgeam2Nnz(handle, m, n, a, countA, offsetsA, indicesA, b, countB, offsetsB, indicesB,
                                             c, offsetsC, total, buffer));
  return nvccShimEndSparse(&call);
}

/* The body of a function whose successor differs only in taking a workspace. */
#define NVCC_SHIM_WITH_WORKSPACE(TYPE, successor, ...)                          \
  struct nvccShimSparseCall call = nvccShimBeginSparse(handle, TYPE);           \
  size_t size = 0;                                                              \
  void* buffer;                                                                 \
  NVCC_SHIM_STEP(&call, successor##_bufferSizeExt(handle, __VA_ARGS__, &size)); \
  buffer = nvccShimWorkspace(&call, size);                                      \
  NVCC_SHIM_STEP(&call, successor(handle, __VA_ARGS__, buffer));                \
  return nvccShimEndSparse(&call)

/* The parameters that give a sparse matrix, and the matrix that they give. */
#define NVCC_SHIM_MATRIX(T) cusparseMatDescr_t a, const T *values, const int *offsets, const int *indices
#define NVCC_SHIM_GIVEN(rows, columns, count) nvccShimCsrOf(rows, columns, count, a, values, offsets, indices)

#define NVCC_SHIM_PRODUCTS(X, T, TYPE)                                                                                 \
  NVCC_SHIM_SPARSE cusparse##X##csrmv(cusparseHandle_t handle, cusparseOperation_t op, int m, int n, int count,        \
                                      const T* alpha, NVCC_SHIM_MATRIX(T), const T* x, const T* beta, T* y) {          \
    return nvccShimTimesVector(nvccShimBeginSparse(handle, TYPE), op, alpha, a, NVCC_SHIM_GIVEN(m, n, -1), x, beta,    \
                               y);                                                                                     \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrmv_mp(cusparseHandle_t handle, cusparseOperation_t op, int m, int n, int count,     \
                                         const T* alpha, NVCC_SHIM_MATRIX(T), const T* x, const T* beta, T* y) {       \
    return cusparse##X##csrmv(handle, op, m, n, count, alpha, a, values, offsets, indices, x, beta, y);                \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrmm2(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB,      \
                                       int m, int n, int k, int count, const T* alpha, NVCC_SHIM_MATRIX(T),            \
                                       const T* b, int ldb, const T* beta, T* c, int ldc) {                            \
    return nvccShimTimesDense(nvccShimBeginSparse(handle, TYPE), opA, opB, n, alpha, a, NVCC_SHIM_GIVEN(m, k, -1), b,  \
                              ldb, beta, c, ldc);                                                                      \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrmm(cusparseHandle_t handle, cusparseOperation_t op, int m, int n, int k, int count, \
                                      const T* alpha, NVCC_SHIM_MATRIX(T), const T* b, int ldb, const T* beta, T* c,   \
                                      int ldc) {                                                                       \
    return cusparse##X##csrmm2(handle, op, CUSPARSE_OPERATION_NON_TRANSPOSE, m, n, k, count, alpha, a, values,         \
                               offsets, indices, b, ldb, beta, c, ldc);                                                \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrgemm(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB,     \
                                        int m, int n, int k, cusparseMatDescr_t a, int countA, const T* valuesA,       \
                                        const int* offsetsA, const int* indicesA, cusparseMatDescr_t b, int countB,    \
                                        const T* valuesB, const int* offsetsB, const int* indicesB,                    \
                                        cusparseMatDescr_t c, T* valuesC, const int* offsetsC, int* indicesC) {        \
    return nvccShimTimesSparse(nvccShimBeginSparse(handle, TYPE), opA, opB,                                            \
                               nvccShimCsrOf(m, k, countA, a, valuesA, offsetsA, indicesA),                            \
                               nvccShimCsrOf(k, n, countB, b, valuesB, offsetsB, indicesB),                            \
                               nvccShimCsrOf(m, n, 0, c, valuesC, offsetsC, indicesC), 0);                             \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrgeam(                                                                               \
      cusparseHandle_t handle, int m, int n, const T* alpha, cusparseMatDescr_t a, int countA, const T* valuesA,       \
      const int* offsetsA, const int* indicesA, const T* beta, cusparseMatDescr_t b, int countB, const T* valuesB,     \
      const int* offsetsB, const int* indicesB, cusparseMatDescr_t c, T* valuesC, int* offsetsC, int* indicesC) {      \
    NVCC_SHIM_WITH_WORKSPACE(TYPE, cusparse##X##csrgeam2, m, n, alpha, a, countA, valuesA, offsetsA, indicesA, beta,   \
                             b, countB, valuesB, offsetsB, indicesB, c, valuesC, offsetsC, indicesC);                  \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##hybmv(cusparseHandle_t handle, cusparseOperation_t op, const T* alpha,                 \
                                      cusparseMatDescr_t a, cusparseHybMat_t hybrid, const T* x, const T* beta,        \
                                      T* y) {                                                                          \
    return nvccShimTimesVector(nvccShimBeginSparse(handle, TYPE), op, alpha, a, hybrid->copy, x, beta, y);             \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##doti(cusparseHandle_t handle, int count, const T* values, const int* indices,          \
                                     const T* y, T* result, cusparseIndexBase_t base) {                                \
    return nvccShimOnVectors(nvccShimBeginSparse(handle, TYPE), nvccShimDotProduct, count, values, indices, base, y,   \
                             result);                                                                                  \
  }

#define NVCC_SHIM_CONVERSIONS(X, T, TYPE)                                                                       \
  NVCC_SHIM_SPARSE cusparse##X##csr2csc(cusparseHandle_t handle, int m, int n, int count, const T* values,      \
                                        const int* offsets, const int* indices, T* cscValues, int* cscIndices,  \
                                        int* cscOffsets, cusparseAction_t action, cusparseIndexBase_t base) {   \
    struct nvccShimSparseCall call = nvccShimBeginSparse(handle, TYPE);                                         \
    const struct nvccShimCsr a = {m, n, count, base, values, offsets, indices};                                 \
    nvccShimTranspose(&call, a, action, cscValues, cscOffsets, cscIndices);                                     \
    return nvccShimEndSparse(&call);                                                                            \
  }                                                                                                             \
  NVCC_SHIM_SPARSE cusparse##X##csr2hyb(cusparseHandle_t handle, int m, int n, NVCC_SHIM_MATRIX(T),             \
                                        cusparseHybMat_t hybrid, int width, cusparseHybPartition_t partition) { \
    return nvccShimFillHybrid(nvccShimBeginSparse(handle, TYPE), NVCC_SHIM_GIVEN(m, n, -1), hybrid);            \
  }

#define NVCC_SHIM_SOLVERS(X, T, TYPE)                                                                                  \
  NVCC_SHIM_SPARSE cusparse##X##csrsv_analysis(cusparseHandle_t handle, cusparseOperation_t op, int m, int count,      \
                                               NVCC_SHIM_MATRIX(T), cusparseSolveAnalysisInfo_t info) {                \
    return handle && a && info && m >= 0 && count >= 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE;      \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsm_analysis(cusparseHandle_t handle, cusparseOperation_t op, int m, int count,      \
                                               NVCC_SHIM_MATRIX(T), cusparseSolveAnalysisInfo_t info) {                \
    return cusparse##X##csrsv_analysis(handle, op, m, count, a, values, offsets, indices, info);                       \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsm_solve(cusparseHandle_t handle, cusparseOperation_t op, int m, int n,             \
                                            const T* alpha, NVCC_SHIM_MATRIX(T), cusparseSolveAnalysisInfo_t info,     \
                                            const T* b, int ldb, T* x, int ldx) {                                      \
    return nvccShimSolve(nvccShimBeginSparse(handle, TYPE), op, n, alpha, a, NVCC_SHIM_GIVEN(m, m, -1), b, ldb, x,     \
                         ldx);                                                                                         \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrsv_solve(cusparseHandle_t handle, cusparseOperation_t op, int m, const T* alpha,    \
                                            NVCC_SHIM_MATRIX(T), cusparseSolveAnalysisInfo_t info, const T* b, T* x) { \
    return cusparse##X##csrsm_solve(handle, op, m, 1, alpha, a, values, offsets, indices, info, b, m, x, m);           \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##csrilu0(cusparseHandle_t handle, cusparseOperation_t op, int m, cusparseMatDescr_t a,  \
                                        T* values, const int* offsets, const int* indices,                             \
                                        cusparseSolveAnalysisInfo_t info) {                                            \
    struct nvccShimSparseCall call = nvccShimBeginSparse(handle, TYPE);                                                \
    const cusparseSolvePolicy_t policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;                                              \
    const int count = nvccShimCountOf(&call, NVCC_SHIM_GIVEN(m, m, -1));                                               \
    csrilu02Info_t plan = 0;                                                                                           \
    int size = 0;                                                                                                      \
    void* buffer;                                                                                                      \
    if (op != CUSPARSE_OPERATION_NON_TRANSPOSE) call.status = CUSPARSE_STATUS_NOT_SUPPORTED;                           \
    NVCC_SHIM_STEP(&call, cusparseCreateCsrilu02Info(&plan));                                                          \
    NVCC_SHIM_STEP(&call,                                                                                              \
                   cusparse##X##csrilu02_bufferSize(handle, m, count, a, values, offsets, indices, plan, &size));      \
    buffer = nvccShimWorkspace(&call, size);                                                                           \
    NVCC_SHIM_STEP(                                                                                                    \
        &call, cusparse##X##csrilu02_analysis(handle, m, count, a, values, offsets, indices, plan, policy, buffer));   \
    NVCC_SHIM_STEP(&call, cusparse##X##csrilu02(handle, m, count, a, values, offsets, indices, plan, policy, buffer)); \
    nvccShimEndSparse(&call);                                                                                          \
    if (plan) cusparseDestroyCsrilu02Info(plan);                                                                       \
    return call.status;                                                                                                \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##gtsv(cusparseHandle_t handle, int m, int n, const T* lower, const T* middle,           \
                                     const T* upper, T* b, int ldb) {                                                  \
    NVCC_SHIM_WITH_WORKSPACE(TYPE, cusparse##X##gtsv2, m, n, lower, middle, upper, b, ldb);                            \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##gtsv_nopivot(cusparseHandle_t handle, int m, int n, const T* lower, const T* middle,   \
                                             const T* upper, T* b, int ldb) {                                          \
    NVCC_SHIM_WITH_WORKSPACE(TYPE, cusparse##X##gtsv2_nopivot, m, n, lower, middle, upper, b, ldb);                    \
  }                                                                                                                    \
  NVCC_SHIM_SPARSE cusparse##X##gtsvStridedBatch(cusparseHandle_t handle, int m, const T* lower, const T* middle,      \
                                                 const T* upper, T* x, int count, int stride) {                        \
    NVCC_SHIM_WITH_WORKSPACE(TYPE, cusparse##X##gtsv2StridedBatch, m, lower, middle, upper, x, count, stride);         \
  }

NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_PRODUCTS)
NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_CONVERSIONS)
NVCC_SHIM_FOR_EACH_VALUE_TYPE(NVCC_SHIM_SOLVERS)
