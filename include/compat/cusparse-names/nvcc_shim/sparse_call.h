/* One call of an old function. Those took no workspace and no descriptors of arrays, so the call makes them and frees
 * them at its end. After the first failure every further step is skipped. */
#ifndef NVCC_SHIM_SPARSE_CALL_H
#define NVCC_SHIM_SPARSE_CALL_H

#include <cuda_runtime_api.h>

#define NVCC_SHIM_STEP(call, step) \
  if ((call)->status == CUSPARSE_STATUS_SUCCESS) (call)->status = (step)
#define NVCC_SHIM_RUNTIME_STEP(call, step) \
  NVCC_SHIM_STEP(call, (step) == cudaSuccess ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_EXECUTION_FAILED)

/* Each old function exists for four types of value: its letter, the C type, and cuSPARSE's name for that. */
#define NVCC_SHIM_FOR_EACH_VALUE_TYPE(apply)                                               \
  apply(S, float, CUDA_R_32F) apply(D, double, CUDA_R_64F) apply(C, cuComplex, CUDA_C_32F) \
      apply(Z, cuDoubleComplex, CUDA_C_64F)

enum nvccShimResource { nvccShimOnDevice, nvccShimOnHost, nvccShimSpMat, nvccShimDnMat, nvccShimSpVec, nvccShimDnVec };

struct nvccShimSparseCall {
  cusparseHandle_t handle;
  cudaStream_t stream;
  cudaDataType type;
  cusparseStatus_t status;
  int count;
  void* resources[24];
  enum nvccShimResource kinds[24];
};

struct nvccShimCsr {
  int rows, columns, count; /* A count of -1 means that the offsets have to say it. */
  cusparseIndexBase_t base;
  const void* values;
  const int *offsets, *indices;
};

static __inline__ struct nvccShimCsr nvccShimCsrOf(int rows, int columns, int count, cusparseMatDescr_t description,
                                                   const void* values, const int* offsets, const int* indices) {
  struct nvccShimCsr matrix = {rows, columns, count, cusparseGetMatIndexBase(description), values, offsets, indices};
  return matrix;
}

static __inline__ struct nvccShimSparseCall nvccShimBeginSparse(cusparseHandle_t handle, cudaDataType type) {
  struct nvccShimSparseCall call;
  __builtin_memset(&call, 0, sizeof call);
  call.handle = handle;
  call.type = type;
  call.status = cusparseGetStream(handle, &call.stream);
  if (!call.stream) call.stream = cudaStreamLegacy;
  return call;
}

static __inline__ cusparseStatus_t nvccShimEndSparse(struct nvccShimSparseCall* call) {
  while (call->count > 0) {
    void* resource = call->resources[--call->count];
    const enum nvccShimResource kind = call->kinds[call->count];
    if (kind == nvccShimOnDevice || kind == nvccShimOnHost) cudaStreamSynchronize(call->stream);
    if (kind == nvccShimOnDevice) cudaFree(resource);
    if (kind == nvccShimOnHost) __builtin_free(resource);
    if (kind == nvccShimSpMat) cusparseDestroySpMat((cusparseSpMatDescr_t)resource);
    if (kind == nvccShimDnMat) cusparseDestroyDnMat((cusparseDnMatDescr_t)resource);
    if (kind == nvccShimSpVec) cusparseDestroySpVec((cusparseSpVecDescr_t)resource);
    if (kind == nvccShimDnVec) cusparseDestroyDnVec((cusparseDnVecDescr_t)resource);
  }
  return call->status;
}

static __inline__ void* nvccShimKeep(struct nvccShimSparseCall* call, enum nvccShimResource kind, void* resource) {
  NVCC_SHIM_STEP(call, resource ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED);
  if (!resource) return 0;
  call->kinds[call->count] = kind;
  call->resources[call->count++] = resource;
  return resource;
}

static __inline__ int nvccShimIsComplex(const struct nvccShimSparseCall* call) {
  return call->type == CUDA_C_32F || call->type == CUDA_C_64F;
}

static __inline__ size_t nvccShimValueSize(const struct nvccShimSparseCall* call) {
  return call->type == CUDA_R_32F ? 4 : call->type == CUDA_C_64F ? 16 : 8;
}

/* The generic interface refuses to conjugate real values. */
static __inline__ cusparseOperation_t nvccShimOperation(const struct nvccShimSparseCall* call, cusparseOperation_t op) {
  return op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE && !nvccShimIsComplex(call) ? CUSPARSE_OPERATION_TRANSPOSE : op;
}

static __inline__ void* nvccShimWorkspace(struct nvccShimSparseCall* call, size_t size) {
  void* memory = 0;
  if (call->status == CUSPARSE_STATUS_SUCCESS && cudaMalloc(&memory, size + 16) != cudaSuccess) memory = 0;
  return nvccShimKeep(call, nvccShimOnDevice, memory);
}

static __inline__ void* nvccShimHostSpace(struct nvccShimSparseCall* call, size_t size) {
  return nvccShimKeep(call, nvccShimOnHost, __builtin_calloc(1, size + 16));
}

/* Returns `to`, when the copy is complete. */
static __inline__ void* nvccShimCopy(struct nvccShimSparseCall* call, void* to, const void* from, size_t size) {
  NVCC_SHIM_RUNTIME_STEP(call, cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, call->stream));
  NVCC_SHIM_RUNTIME_STEP(call, cudaStreamSynchronize(call->stream));
  return to;
}

static __inline__ void* nvccShimToHost(struct nvccShimSparseCall* call, const void* from, size_t size) {
  return nvccShimCopy(call, nvccShimHostSpace(call, size), from, size);
}

static __inline__ void* nvccShimToDevice(struct nvccShimSparseCall* call, const void* from, size_t size) {
  return nvccShimCopy(call, nvccShimWorkspace(call, size), from, size);
}

/* 1 or 0 in the call's type, where the handle expects its scalars. */
static __inline__ const void* nvccShimScalar(struct nvccShimSparseCall* call, int value) {
  static const float singles[] = {1, 0, 0};
  static const double doubles[] = {1, 0, 0};
  const int isSingle = call->type == CUDA_R_32F || call->type == CUDA_C_32F;
  const void* scalar = isSingle ? (const void*)(singles + !value) : (const void*)(doubles + !value);
  cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
  NVCC_SHIM_STEP(call, cusparseGetPointerMode(call->handle, &mode));
  return mode == CUSPARSE_POINTER_MODE_HOST ? scalar : nvccShimToDevice(call, scalar, nvccShimValueSize(call));
}

static __inline__ int nvccShimCountOf(struct nvccShimSparseCall* call, struct nvccShimCsr a) {
  int end = 0;
  if (a.count >= 0) return a.count;
  nvccShimCopy(call, &end, a.offsets + a.rows, sizeof end);
  return call->status == CUSPARSE_STATUS_SUCCESS ? end - (int)a.base : 0;
}

static __inline__ cusparseSpMatDescr_t nvccShimSparseMatrix(struct nvccShimSparseCall* call, struct nvccShimCsr a) {
  const int count = nvccShimCountOf(call, a);
  cusparseSpMatDescr_t made = 0;
  NVCC_SHIM_STEP(call, cusparseCreateCsr(&made, a.rows, a.columns, count, (void*)a.offsets, (void*)a.indices,
                                         (void*)a.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, a.base, call->type));
  return (cusparseSpMatDescr_t)nvccShimKeep(call, nvccShimSpMat, made);
}

static __inline__ cusparseDnMatDescr_t nvccShimDenseMatrix(struct nvccShimSparseCall* call, int rows, int columns,
                                                           const void* values, int stride, cusparseOrder_t order) {
  cusparseDnMatDescr_t made = 0;
  NVCC_SHIM_STEP(call, cusparseCreateDnMat(&made, rows, columns, stride, (void*)values, call->type, order));
  return (cusparseDnMatDescr_t)nvccShimKeep(call, nvccShimDnMat, made);
}

static __inline__ cusparseDnVecDescr_t nvccShimDenseVector(struct nvccShimSparseCall* call, int length,
                                                           const void* values) {
  cusparseDnVecDescr_t made = 0;
  NVCC_SHIM_STEP(call, cusparseCreateDnVec(&made, length, (void*)values, call->type));
  return (cusparseDnVecDescr_t)nvccShimKeep(call, nvccShimDnVec, made);
}

#endif
