/* What the old functions do, for any type of value. Each of these ends the call that it begins. */
#ifndef NVCC_SHIM_SPARSE_OPERATIONS_H
#define NVCC_SHIM_SPARSE_OPERATIONS_H

#include "sparse_call.h"

static __inline__ void nvccShimConjugate(const struct nvccShimSparseCall* call, void* values, int index) {
  if (call->type == CUDA_C_32F) ((float*)values)[2 * (size_t)index + 1] *= -1;
  if (call->type == CUDA_C_64F) ((double*)values)[2 * (size_t)index + 1] *= -1;
}

/* Of a symmetric or Hermitian matrix only one triangle counts. The generic interface needs both, so the host adds the
 * mirror image. Any other matrix is returned as it is. */
static __inline__ struct nvccShimCsr nvccShimInFull(struct nvccShimSparseCall* call, struct nvccShimCsr a,
                                                    cusparseMatDescr_t description) {
  const cusparseMatrixType_t kind = cusparseGetMatType(description);
  const int isUpper = cusparseGetMatFillMode(description) == CUSPARSE_FILL_MODE_UPPER, base = (int)a.base;
  const size_t size = nvccShimValueSize(call), offsetBytes = ((size_t)a.rows + 1) * sizeof(int);
  const int *offsets, *indices;
  const char* values;
  int *starts, *fullIndices, pass, row, entry;
  char* fullValues;
  if (kind != CUSPARSE_MATRIX_TYPE_SYMMETRIC && kind != CUSPARSE_MATRIX_TYPE_HERMITIAN) return a;
  if (a.rows != a.columns) call->status = CUSPARSE_STATUS_INVALID_VALUE;
  a.count = nvccShimCountOf(call, a);
  offsets = (const int*)nvccShimToHost(call, a.offsets, offsetBytes);
  indices = (const int*)nvccShimToHost(call, a.indices, a.count * sizeof(int));
  values = (const char*)nvccShimToHost(call, a.values, a.count * size);
  starts = (int*)nvccShimHostSpace(call, offsetBytes + sizeof(int));
  fullIndices = (int*)nvccShimHostSpace(call, 2 * sizeof(int) * a.count);
  fullValues = (char*)nvccShimHostSpace(call, 2 * size * a.count);
  if (call->status != CUSPARSE_STATUS_SUCCESS) return a;

  /* The first pass counts each row in starts[row + 2]. The second moves starts[row + 1] from its start to its end. */
  for (pass = 0; pass < 2; ++pass) {
    for (row = 0; row < a.rows; ++row) {
      for (entry = offsets[row] - base; entry < offsets[row + 1] - base; ++entry) {
        const int column = indices[entry] - base;
        int isMirror;
        if (isUpper ? column < row : column > row) continue;
        for (isMirror = 0; isMirror <= (column != row); ++isMirror) {
          const int place = starts[(isMirror ? column : row) + 2 - pass]++;
          if (pass == 0) continue;
          fullIndices[place] = isMirror ? row : column;
          __builtin_memcpy(fullValues + place * size, values + entry * size, size);
          if (isMirror && kind == CUSPARSE_MATRIX_TYPE_HERMITIAN) nvccShimConjugate(call, fullValues, place);
        }
      }
    }
    for (row = 0; pass == 0 && row < a.rows; ++row) starts[row + 2] += starts[row + 1];
  }
  a.count = starts[a.rows];
  a.base = CUSPARSE_INDEX_BASE_ZERO;
  a.offsets = (const int*)nvccShimToDevice(call, starts, offsetBytes);
  a.indices = (const int*)nvccShimToDevice(call, fullIndices, a.count * sizeof(int));
  a.values = nvccShimToDevice(call, fullValues, a.count * size);
  return a;
}

/* y = alpha op(A) x + beta y. The old products went by the offsets alone, so programs pass a wrong count unawares. */
static __inline__ cusparseStatus_t nvccShimTimesVector(struct nvccShimSparseCall call, cusparseOperation_t op,
                                                       const void* alpha, cusparseMatDescr_t description,
                                                       struct nvccShimCsr a, const void* x, const void* beta, void* y) {
  const int isPlain = op == CUSPARSE_OPERATION_NON_TRANSPOSE;
  size_t size = 0;
  if (a.rows != 0 && a.columns != 0) {
    const cusparseSpMatDescr_t A = nvccShimSparseMatrix(&call, nvccShimInFull(&call, a, description));
    const cusparseDnVecDescr_t X = nvccShimDenseVector(&call, isPlain ? a.columns : a.rows, x);
    const cusparseDnVecDescr_t Y = nvccShimDenseVector(&call, isPlain ? a.rows : a.columns, y);
    const cusparseSpMVAlg_t algorithm = CUSPARSE_SPMV_ALG_DEFAULT;
    void* buffer;
    op = nvccShimOperation(&call, op);
    NVCC_SHIM_STEP(&call, cusparseSpMV_bufferSize(call.handle, op, alpha, A, X, beta, Y, call.type, algorithm, &size));
    buffer = nvccShimWorkspace(&call, size);
    NVCC_SHIM_STEP(&call, cusparseSpMV(call.handle, op, alpha, A, X, beta, Y, call.type, algorithm, buffer));
  }
  return nvccShimEndSparse(&call);
}

/* C = alpha op(A) op(B) + beta C, where C has `width` columns. */
static __inline__ cusparseStatus_t nvccShimTimesDense(struct nvccShimSparseCall call, cusparseOperation_t opA,
                                                      cusparseOperation_t opB, int width, const void* alpha,
                                                      cusparseMatDescr_t description, struct nvccShimCsr a,
                                                      const void* b, int ldb, const void* beta, void* c, int ldc) {
  const int isPlainA = opA == CUSPARSE_OPERATION_NON_TRANSPOSE, isPlainB = opB == CUSPARSE_OPERATION_NON_TRANSPOSE;
  const int height = isPlainA ? a.rows : a.columns, inner = isPlainA ? a.columns : a.rows;
  size_t size = 0;
  if (height != 0 && inner != 0 && width != 0) {
    const cusparseSpMatDescr_t A = nvccShimSparseMatrix(&call, nvccShimInFull(&call, a, description));
    const cusparseDnMatDescr_t B =
        nvccShimDenseMatrix(&call, isPlainB ? inner : width, isPlainB ? width : inner, b, ldb, CUSPARSE_ORDER_COL);
    const cusparseDnMatDescr_t C = nvccShimDenseMatrix(&call, height, width, c, ldc, CUSPARSE_ORDER_COL);
    const cusparseSpMMAlg_t algorithm = CUSPARSE_SPMM_ALG_DEFAULT;
    void* buffer;
    opA = nvccShimOperation(&call, opA);
    opB = nvccShimOperation(&call, opB);
    NVCC_SHIM_STEP(&call,
                   cusparseSpMM_bufferSize(call.handle, opA, opB, alpha, A, B, beta, C, call.type, algorithm, &size));
    buffer = nvccShimWorkspace(&call, size);
    NVCC_SHIM_STEP(&call, cusparseSpMM(call.handle, opA, opB, alpha, A, B, beta, C, call.type, algorithm, buffer));
  }
  return nvccShimEndSparse(&call);
}

/* Solves op(A) X = alpha B for a triangle of A. The old functions let the values and the triangle change after the
 * analysis, and the new ones do not, so it is made here each time. */
static __inline__ cusparseStatus_t nvccShimSolve(struct nvccShimSparseCall call, cusparseOperation_t op, int width,
                                                 const void* alpha, cusparseMatDescr_t description,
                                                 struct nvccShimCsr a, const void* b, int ldb, void* x, int ldx) {
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const cusparseSpSMAlg_t algorithm = CUSPARSE_SPSM_ALG_DEFAULT;
  cusparseFillMode_t triangle = cusparseGetMatFillMode(description);
  cusparseDiagType_t diagonal = cusparseGetMatDiagType(description);
  cusparseSpSMDescr_t plan = 0;
  size_t size = 0;
  if (a.rows != 0 && width != 0) {
    const cusparseSpMatDescr_t A = nvccShimSparseMatrix(&call, a);
    const cusparseDnMatDescr_t B = nvccShimDenseMatrix(&call, a.rows, width, b, ldb, CUSPARSE_ORDER_COL);
    const cusparseDnMatDescr_t X = nvccShimDenseMatrix(&call, a.rows, width, x, ldx, CUSPARSE_ORDER_COL);
    void* buffer;
    op = nvccShimOperation(&call, op);
    NVCC_SHIM_STEP(&call, cusparseSpMatSetAttribute(A, CUSPARSE_SPMAT_FILL_MODE, &triangle, sizeof triangle));
    NVCC_SHIM_STEP(&call, cusparseSpMatSetAttribute(A, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
    NVCC_SHIM_STEP(&call, cusparseSpSM_createDescr(&plan));
    NVCC_SHIM_STEP(&call,
                   cusparseSpSM_bufferSize(call.handle, op, plain, alpha, A, B, X, call.type, algorithm, plan, &size));
    buffer = nvccShimWorkspace(&call, size);
    NVCC_SHIM_STEP(&call,
                   cusparseSpSM_analysis(call.handle, op, plain, alpha, A, B, X, call.type, algorithm, plan, buffer));
    NVCC_SHIM_STEP(&call, cusparseSpSM_solve(call.handle, op, plain, alpha, A, B, X, call.type, algorithm, plan));
  }
  nvccShimEndSparse(&call);
  if (plan) cusparseSpSM_destroyDescr(plan);
  return call.status;
}

/* A step, not a whole call. */
static __inline__ void nvccShimTranspose(struct nvccShimSparseCall* call, struct nvccShimCsr a, cusparseAction_t action,
                                         void* values, int* offsets, int* indices) {
  size_t size = 0;
  void* buffer;
  NVCC_SHIM_STEP(call, cusparseCsr2cscEx2_bufferSize(call->handle, a.rows, a.columns, a.count, a.values, a.offsets,
                                                     a.indices, values, offsets, indices, call->type, action, a.base,
                                                     CUSPARSE_CSR2CSC_ALG1, &size));
  buffer = nvccShimWorkspace(call, size);
  NVCC_SHIM_STEP(call,
                 cusparseCsr2cscEx2(call->handle, a.rows, a.columns, a.count, a.values, a.offsets, a.indices, values,
                                    offsets, indices, call->type, action, a.base, CUSPARSE_CSR2CSC_ALG1, buffer));
}

/* op(A) as a factor of a sparse product, from an `a` that has the shape of op(A). Without values it gets zeros.
 * The old product transposed for a conjugate transpose too, and did not conjugate. */
static __inline__ cusparseSpMatDescr_t nvccShimFactor(struct nvccShimSparseCall* call, cusparseOperation_t op,
                                                      struct nvccShimCsr a) {
  const size_t bytes = a.count * nvccShimValueSize(call);
  struct nvccShimCsr stored;
  if (!a.values) {
    a.values = nvccShimWorkspace(call, bytes);
    NVCC_SHIM_RUNTIME_STEP(call, cudaMemsetAsync((void*)a.values, 0, bytes, call->stream));
  }
  if (op == CUSPARSE_OPERATION_NON_TRANSPOSE) return nvccShimSparseMatrix(call, a);
  stored = a;
  stored.rows = a.columns;
  stored.columns = a.rows;
  a.values = nvccShimWorkspace(call, bytes);
  a.offsets = (const int*)nvccShimWorkspace(call, (a.rows + 1) * sizeof(int));
  a.indices = (const int*)nvccShimWorkspace(call, a.count * sizeof(int));
  nvccShimTranspose(call, stored, CUSPARSE_ACTION_NUMERIC, (void*)a.values, (int*)a.offsets, (int*)a.indices);
  return nvccShimSparseMatrix(call, a);
}

/* C = op(A) op(B). Where `total` is given, only that and the offsets of C are wanted. */
static __inline__ cusparseStatus_t nvccShimTimesSparse(struct nvccShimSparseCall call, cusparseOperation_t opA,
                                                       cusparseOperation_t opB, struct nvccShimCsr a,
                                                       struct nvccShimCsr b, struct nvccShimCsr c, int* total) {
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const cusparseSpMatDescr_t A = nvccShimFactor(&call, opA, a), B = nvccShimFactor(&call, opB, b);
  const cusparseSpMatDescr_t C = nvccShimSparseMatrix(&call, c);
  const void *one = nvccShimScalar(&call, 1), *zero = nvccShimScalar(&call, 0);
  cusparseSpGEMMDescr_t plan = 0;
  size_t size = 0;
  int64_t rows, columns, count = 0;
  void* buffer;
#define NVCC_SHIM_PRODUCT call.handle, plain, plain, one, A, B, zero, C, call.type, CUSPARSE_SPGEMM_DEFAULT, plan
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_createDescr(&plan));
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_workEstimation(NVCC_SHIM_PRODUCT, &size, 0));
  buffer = nvccShimWorkspace(&call, size);
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_workEstimation(NVCC_SHIM_PRODUCT, &size, buffer));
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_compute(NVCC_SHIM_PRODUCT, &size, 0));
  buffer = nvccShimWorkspace(&call, size);
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_compute(NVCC_SHIM_PRODUCT, &size, buffer));
  NVCC_SHIM_STEP(&call, cusparseSpMatGetSize(C, &rows, &columns, &count));
  if (total) {
    c.count = (int)count;
    c.values = nvccShimWorkspace(&call, c.count * nvccShimValueSize(&call));
    c.indices = (const int*)nvccShimWorkspace(&call, c.count * sizeof(int));
    nvccShimCopy(&call, total, &c.count, sizeof *total);
  }
  NVCC_SHIM_STEP(&call, cusparseCsrSetPointers(C, (void*)c.offsets, (void*)c.indices, (void*)c.values));
  NVCC_SHIM_STEP(&call, cusparseSpGEMM_copy(NVCC_SHIM_PRODUCT));
#undef NVCC_SHIM_PRODUCT
  nvccShimEndSparse(&call);
  if (plan) cusparseSpGEMM_destroyDescr(plan);
  return call.status;
}

/* These two serve compressed columns too, as the rows of a dense matrix that is read in the other order. */
static __inline__ cusparseStatus_t nvccShimToDense(struct nvccShimSparseCall call, struct nvccShimCsr a, void* dense,
                                                   int stride, cusparseOrder_t order) {
  const cusparseSparseToDenseAlg_t algorithm = CUSPARSE_SPARSETODENSE_ALG_DEFAULT;
  const cusparseSpMatDescr_t A = nvccShimSparseMatrix(&call, a);
  const cusparseDnMatDescr_t D = nvccShimDenseMatrix(&call, a.rows, a.columns, dense, stride, order);
  size_t size = 0;
  void* buffer;
  NVCC_SHIM_STEP(&call, cusparseSparseToDense_bufferSize(call.handle, A, D, algorithm, &size));
  buffer = nvccShimWorkspace(&call, size);
  NVCC_SHIM_STEP(&call, cusparseSparseToDense(call.handle, A, D, algorithm, buffer));
  return nvccShimEndSparse(&call);
}

static __inline__ cusparseStatus_t nvccShimFromDense(struct nvccShimSparseCall call, struct nvccShimCsr a,
                                                     const void* dense, int stride, cusparseOrder_t order) {
  const cusparseDenseToSparseAlg_t algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  const cusparseSpMatDescr_t A = nvccShimSparseMatrix(&call, a);
  const cusparseDnMatDescr_t D = nvccShimDenseMatrix(&call, a.rows, a.columns, dense, stride, order);
  size_t size = 0;
  void* buffer;
  NVCC_SHIM_STEP(&call, cusparseDenseToSparse_bufferSize(call.handle, D, A, algorithm, &size));
  buffer = nvccShimWorkspace(&call, size);
  NVCC_SHIM_STEP(&call, cusparseDenseToSparse_analysis(call.handle, D, A, algorithm, buffer));
  NVCC_SHIM_STEP(&call, cusparseCsrSetPointers(A, (void*)a.offsets, (void*)a.indices, (void*)a.values));
  NVCC_SHIM_STEP(&call, cusparseDenseToSparse_convert(call.handle, D, A, algorithm, buffer));
  return nvccShimEndSparse(&call);
}

enum nvccShimVectorWork { nvccShimGather, nvccShimScatter, nvccShimAddMultiple, nvccShimDotProduct };

/* Work on a sparse vector and the dense vector y. `scalar` is the multiple, or takes the dot product. */
static __inline__ cusparseStatus_t nvccShimOnVectors(struct nvccShimSparseCall call, enum nvccShimVectorWork work,
                                                     int count, const void* values, const int* indices,
                                                     cusparseIndexBase_t base, const void* y, const void* scalar) {
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const int* onHost;
  cusparseSpVecDescr_t X = 0;
  cusparseDnVecDescr_t Y;
  int length = count, i;
  size_t size = 0;
  if (count <= 0) {
    if (work == nvccShimDotProduct)
      nvccShimCopy(&call, (void*)scalar, nvccShimScalar(&call, 0), nvccShimValueSize(&call));
    return nvccShimEndSparse(&call);
  }
  /* The old functions were not told how long y is. */
  onHost = (const int*)nvccShimToHost(&call, indices, count * sizeof(int));
  for (i = 0; onHost && i < count; ++i) {
    if (length <= onHost[i] - (int)base) length = onHost[i] - (int)base + 1;
  }
  NVCC_SHIM_STEP(&call, cusparseCreateSpVec(&X, length, count, (void*)indices, (void*)values, CUSPARSE_INDEX_32I, base,
                                            call.type));
  nvccShimKeep(&call, nvccShimSpVec, X);
  Y = nvccShimDenseVector(&call, length, y);
  if (work == nvccShimGather) {
    NVCC_SHIM_STEP(&call, cusparseGather(call.handle, Y, X));
  } else if (work == nvccShimScatter) {
    NVCC_SHIM_STEP(&call, cusparseScatter(call.handle, X, Y));
  } else if (work == nvccShimAddMultiple) {
    const void* one = nvccShimScalar(&call, 1);
    NVCC_SHIM_STEP(&call, cusparseAxpby(call.handle, scalar, X, one, Y));
  } else {
    void* buffer;
    NVCC_SHIM_STEP(&call, cusparseSpVV_bufferSize(call.handle, plain, X, Y, scalar, call.type, &size));
    buffer = nvccShimWorkspace(&call, size);
    NVCC_SHIM_STEP(&call, cusparseSpVV(call.handle, plain, X, Y, (void*)scalar, call.type, buffer));
  }
  return nvccShimEndSparse(&call);
}

#endif
