// Each old function of cuSPARSE, for each type of value, against dense arithmetic on the host. Indices count from one.
// Build: nvcc sparse.cpp -lcusparse -o app
// Mended by: old-cusparse
#include <cuda_runtime.h>
#include <cusparse_v2.h>

#include <complex>
#include <vector>

#include "expect.h"

typedef std::complex<double> Number;
const cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
const cusparseOperation_t kOperations[] = {kPlain, CUSPARSE_OPERATION_TRANSPOSE,
                                           CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
const cusparseIndexBase_t kOne = CUSPARSE_INDEX_BASE_ONE;
cusparseHandle_t handle;

struct Dense {
  int rows, columns;
  std::vector<Number> values;

  Dense(int height, int width) : rows(height), columns(width), values(height * width) {}
  Number& operator()(int row, int column) { return values[row + column * rows]; }
};

Dense apply(cusparseOperation_t op, Dense a) {
  if (op == kPlain) return a;
  Dense b(a.columns, a.rows);
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.columns; ++j) b(j, i) = op == kOperations[1] ? a(i, j) : conj(a(i, j));
  }
  return b;
}

Dense operator*(Dense a, Dense b) {
  Dense c(a.rows, b.columns);
  for (int i = 0; i < c.rows; ++i) {
    for (int j = 0; j < c.columns; ++j) {
      for (int k = 0; k < a.columns; ++k) c(i, j) += a(i, k) * b(k, j);
    }
  }
  return c;
}

Dense sum(double alpha, Dense a, double beta, const Dense& b) {
  for (size_t i = 0; i < a.values.size(); ++i) a.values[i] = alpha * a.values[i] + beta * b.values[i];
  return a;
}

// The diagonals of `a` from `lowest` to `highest`.
Dense band(Dense a, int lowest, int highest) {
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.columns; ++j) a(i, j) *= j - i >= lowest && j - i <= highest;
  }
  return a;
}

bool operator==(const Dense& a, const Dense& b) {
  for (const Number& difference : sum(1, a, -1, b).values) {
    if (!(abs(difference) < 1e-3)) return false;
  }
  return true;
}

template <class T>
T* room(size_t count = 256) {
  T* memory = 0;
  SUCCEEDS(cudaMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

cusparseMatDescr_t description(cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL, bool isUpper = false) {
  cusparseMatDescr_t made;
  cusparseCreateMatDescr(&made);
  cusparseSetMatIndexBase(made, kOne);
  cusparseSetMatType(made, type);
  cusparseSetMatFillMode(made, isUpper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER);
  return made;
}

#define CSR(a) a.values, a.offsets, a.indices

// The functions differ in one letter of their names, so the checks are read once for each type.
#define OLD(name) cusparseS##name
namespace of_float {
typedef float T, Real;
#include "sparse_checks.h"
}  // namespace of_float
#define OLD(name) cusparseD##name
namespace of_double {
typedef double T, Real;
#include "sparse_checks.h"
}  // namespace of_double
#define OLD(name) cusparseC##name
namespace of_complex {
typedef cuComplex T;
typedef float Real;
#include "sparse_checks.h"
}  // namespace of_complex
#define OLD(name) cusparseZ##name
namespace of_double_complex {
typedef cuDoubleComplex T;
typedef double Real;
#include "sparse_checks.h"
}  // namespace of_double_complex

int main() {
  if (cusparseCreate(&handle) != CUSPARSE_STATUS_SUCCESS) return 1;
  of_float::check();
  of_double::check();
  of_complex::check();
  cudaStream_t stream;
  SUCCEEDS(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  SUCCEEDS(cusparseSetStream(handle, stream));
  of_double_complex::check();
  return verdict();
}
