// Part of sparse.cpp, for the type T and the functions OLD(name).
const bool kIsComplex = sizeof(T) > sizeof(Real);

T stored(Number number) {
  const Real parts[] = {Real(number.real()), Real(number.imag())};
  T value;
  __builtin_memcpy(&value, parts, sizeof value);
  return value;
}

Number loaded(const T& value) {
  Real parts[2] = {};
  __builtin_memcpy(parts, &value, sizeof value);
  return Number(parts[0], parts[1]);
}

// Its diagonal is real and outweighs the rest. With `gaps`, a third of the rest is zero.
Dense sample(int rows, int columns, bool gaps = false) {
  Dense a(rows, columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      if (!gaps || (i + 2 * j) % 3 != 1) a(i, j) = Number(1 + (3 * i + j) % 4, kIsComplex * (i - 2 * j)) / 4.0;
      if (i == j) a(i, j) = 8 + i;
    }
  }
  return a;
}

T* upload(const Dense& a) {
  T* values = room<T>();
  for (size_t i = 0; i < a.values.size(); ++i) values[i] = stored(a.values[i]);
  return values;
}

Dense download(const T* values, int rows, int columns = 1) {
  Dense a(rows, columns);
  SUCCEEDS(cudaDeviceSynchronize());
  for (size_t i = 0; i < a.values.size(); ++i) a.values[i] = loaded(values[i]);
  return a;
}

struct Sparse {
  int rows, columns, count = 0;
  T* values = room<T>();
  int *offsets = room<int>(), *indices = room<int>();

  Sparse(Dense a) : rows(a.rows), columns(a.columns) {
    offsets[0] = 1;
    for (int i = 0; i < rows; offsets[++i] = count + 1) {
      for (int j = 0; j < columns; ++j) {
        if (a(i, j) == 0.0) continue;
        values[count] = stored(a(i, j));
        indices[count++] = j + 1;
      }
    }
  }

  Dense dense() const {
    Dense a(rows, columns);
    SUCCEEDS(cudaDeviceSynchronize());
    for (int i = 0; i < rows; ++i) {
      for (int k = offsets[i] - 1; k < offsets[i + 1] - 1; ++k)
        a.values.at(i + (indices[k] - 1) * rows) = loaded(values[k]);
    }
    return a;
  }
};

const T two = stored(2), three = stored(3);

void products(cusparseOperation_t op) {
  const Sparse a = sample(5, 7, true);
  const Dense factor = apply(op, a.dense());
  const int m = factor.rows, k = factor.columns;
  const auto expected = [&](int n) { return sum(2, factor * sample(k, n), 3, sample(m, n)); };
  T *x = upload(sample(k, 3)), *y = upload(sample(m, 1));
  SUCCEEDS(OLD(csrmv)(handle, op, 5, 7, a.count, &two, description(), CSR(a), x, &three, y));
  EXPECT(download(y, m) == expected(1));
  y = upload(sample(m, 1));
  // One of NVIDIA's own samples passes a wrong count.
  SUCCEEDS(OLD(csrmv)(handle, op, 5, 7, op == kPlain ? 3 : a.count, &two, description(), CSR(a), x, &three, y));
  EXPECT(download(y, m) == expected(1));
  y = upload(sample(m, 3));
  SUCCEEDS(OLD(csrmm)(handle, op, 5, 3, 7, a.count, &two, description(), CSR(a), x, k, &three, y, m));
  EXPECT(download(y, m, 3) == expected(3));

  const Sparse b = sample(k, 4, true);
  Sparse c = Dense(m, 4);
  SUCCEEDS(cusparseXcsrgemmNnz(handle, op, kPlain, m, 4, k, description(), a.count, a.offsets, a.indices, description(),
                               b.count, b.offsets, b.indices, description(), c.offsets, &c.count));
  EXPECT(c.count == Sparse(factor * b.dense()).count);
  SUCCEEDS(OLD(csrgemm)(handle, op, kPlain, m, 4, k, description(), a.count, CSR(a), description(), b.count, CSR(b),
                        description(), CSR(c)));
  // This function alone never conjugates.
  EXPECT(c.dense() == apply(op == kPlain ? op : kOperations[1], a.dense()) * b.dense());
  if (op != kPlain) return;

  y = upload(sample(m, 1));
  SUCCEEDS(OLD(csrmv_mp)(handle, op, 5, 7, a.count, &two, description(), CSR(a), x, &three, y));
  EXPECT(download(y, m) == expected(1));
  y = upload(sample(m, 3));
  SUCCEEDS(OLD(csrmm2)(handle, op, kOperations[1], 5, 3, 7, a.count, &two, description(), CSR(a),
                       upload(apply(kOperations[1], sample(k, 3))), 3, &three, y, m));
  EXPECT(download(y, m, 3) == expected(3));

  cusparseHybMat_t hybrid;
  y = upload(sample(m, 1));
  SUCCEEDS(cusparseCreateHybMat(&hybrid));
  SUCCEEDS(OLD(csr2hyb)(handle, 5, 7, description(), CSR(a), hybrid, 0, CUSPARSE_HYB_PARTITION_AUTO));
  SUCCEEDS(OLD(hybmv)(handle, op, &two, description(), hybrid, x, &three, y));
  EXPECT(download(y, m) == expected(1));
  SUCCEEDS(cusparseDestroyHybMat(hybrid));

  const Sparse other = band(sample(5, 7), 0, 2);
  Sparse total = Dense(5, 7);
  SUCCEEDS(cusparseXcsrgeamNnz(handle, 5, 7, description(), a.count, a.offsets, a.indices, description(), other.count,
                               other.offsets, other.indices, description(), total.offsets, &total.count));
  SUCCEEDS(OLD(csrgeam)(handle, 5, 7, &two, description(), a.count, CSR(a), &three, description(), other.count,
                        CSR(other), description(), CSR(total)));
  EXPECT(total.dense() == sum(2, a.dense(), 3, other.dense()) && total.count == Sparse(total.dense()).count);
}

T* solveForVector(cusparseOperation_t op, cusparseMatDescr_t shape, const Sparse& a) {
  cusparseSolveAnalysisInfo_t info;
  T* x = room<T>();
  SUCCEEDS(cusparseCreateSolveAnalysisInfo(&info));
  SUCCEEDS(OLD(csrsv_analysis)(handle, op, 6, a.count, shape, CSR(a), info));
  SUCCEEDS(OLD(csrsv_solve)(handle, op, 6, &two, shape, CSR(a), info, upload(sample(6, 1)), x));
  SUCCEEDS(cusparseDestroySolveAnalysisInfo(info));
  return x;
}

T* solveForMatrix(cusparseOperation_t op, cusparseMatDescr_t shape, const Sparse& a) {
  cusparseSolveAnalysisInfo_t info;
  T* x = upload(sample(6, 2));
  SUCCEEDS(cusparseCreateSolveAnalysisInfo(&info));
  SUCCEEDS(OLD(csrsm_analysis)(handle, op, 6, a.count, shape, CSR(a), info));
  SUCCEEDS(OLD(csrsm_solve)(handle, op, 6, 2, &two, shape, CSR(a), info, x, 6, x, 6));
  SUCCEEDS(cusparseDestroySolveAnalysisInfo(info));
  return x;
}

// The other triangle of a general matrix must be ignored.
void triangles(cusparseOperation_t op, bool isUpper) {
  const Sparse a = sample(6, 6, true);
  const Dense triangle = band(a.dense(), isUpper ? 0 : -6, isUpper ? 6 : 0), b = sample(6, 2);
  T *x = room<T>(), *y = upload(b);
  if (op != kPlain) {
    const auto type = op == kOperations[1] ? CUSPARSE_MATRIX_TYPE_SYMMETRIC : CUSPARSE_MATRIX_TYPE_HERMITIAN;
    const Dense full = sum(1, sum(1, triangle, 1, apply(op, triangle)), -1, band(triangle, 0, 0));
    SUCCEEDS(OLD(csrmv)(handle, kPlain, 6, 6, a.count, &two, description(type, isUpper), CSR(a), upload(b), &three, y));
    EXPECT(download(y, 6) == sum(2, full * sample(6, 1), 3, b));
  }

  const cusparseMatDescr_t shape = description(CUSPARSE_MATRIX_TYPE_GENERAL, isUpper);
  const cusparseMatDescr_t triangular = description(CUSPARSE_MATRIX_TYPE_TRIANGULAR, isUpper);
  const auto is_solved = [&](const T* solution, int n) {
    return apply(op, triangle) * download(solution, 6, n) == sum(2, sample(6, n), 0, b);
  };
  EXPECT(is_solved(solveForVector(op, shape, a), 1));
  EXPECT(is_solved(solveForMatrix(op, shape, a), 2));
  EXPECT(is_solved(solveForVector(op, triangular, triangle), 1));
  EXPECT(is_solved(solveForMatrix(op, triangular, triangle), 2));

  const cusparseSolvePolicy_t policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
  csrsv2Info_t second;
  int size = 0, pivot = 0;
  SUCCEEDS(cusparseCreateCsrsv2Info(&second));
  SUCCEEDS(OLD(csrsv2_bufferSize)(handle, op, 6, a.count, shape, CSR(a), second, &size));
  char* buffer = room<char>(size);
  SUCCEEDS(OLD(csrsv2_analysis)(handle, op, 6, a.count, shape, CSR(a), second, policy, buffer));
  SUCCEEDS(OLD(csrsv2_solve)(handle, op, 6, a.count, &two, shape, CSR(a), second, upload(b), x, policy, buffer));
  EXPECT(is_solved(x, 1) && !cusparseXcsrsv2_zeroPivot(handle, second, &pivot) && pivot == -1);
  SUCCEEDS(cusparseDestroyCsrsv2Info(second));
}

void tridiagonal() {
  Dense a = band(sample(6, 6), -1, 1), diagonals(8, 3);
  for (int i = 0; i < 6; ++i) {
    for (int j = std::max(i - 1, 0); j <= std::min(i + 1, 5); ++j) diagonals(i, j - i + 1) = a(i, j);
  }
  const T* lower = upload(diagonals);
  T* x[] = {upload(sample(6, 1)), upload(sample(6, 1)), upload(sample(6, 1))};
  SUCCEEDS(OLD(gtsv)(handle, 6, 1, lower, lower + 8, lower + 16, x[0], 6));
  SUCCEEDS(OLD(gtsv_nopivot)(handle, 6, 1, lower, lower + 8, lower + 16, x[1], 6));
  SUCCEEDS(OLD(gtsvStridedBatch)(handle, 6, lower, lower + 8, lower + 16, x[2], 1, 6));
  for (const T* solution : x) EXPECT(a * download(solution, 6) == sample(6, 1));

  // Of such a matrix, the incomplete factors are the complete ones.
  Sparse factors = a;
  cusparseSolveAnalysisInfo_t info;
  SUCCEEDS(cusparseCreateSolveAnalysisInfo(&info));
  SUCCEEDS(OLD(csrsv_analysis)(handle, kPlain, 6, factors.count, description(), CSR(factors), info));
  SUCCEEDS(OLD(csrilu0)(handle, kPlain, 6, description(), CSR(factors), info));
  const Dense l = band(factors.dense(), -1, -1), u = band(factors.dense(), 0, 1);
  EXPECT(sum(1, l * u, 1, u) == a);
}

void conversions() {
  const Dense a = sample(5, 7, true), flipped = apply(kOperations[1], a);
  const Sparse rows = a, columns = flipped;
  Sparse made[] = {Dense(7, 5), Dense(7, 5), Dense(5, 7)};
  T* dense[] = {upload(sample(5, 7)), upload(sample(5, 7))};
  int *perRow = room<int>(), *perColumn = room<int>(), count;
  SUCCEEDS(OLD(csr2csc)(handle, 5, 7, rows.count, CSR(rows), made[0].values, made[0].indices, made[0].offsets,
                        CUSPARSE_ACTION_NUMERIC, kOne));
  SUCCEEDS(OLD(nnz)(handle, CUSPARSE_DIRECTION_COLUMN, 5, 7, description(), upload(a), 5, perColumn, &count));
  SUCCEEDS(OLD(dense2csc)(handle, 5, 7, description(), upload(a), 5, perColumn, made[1].values, made[1].indices,
                          made[1].offsets));
  SUCCEEDS(OLD(nnz)(handle, CUSPARSE_DIRECTION_ROW, 5, 7, description(), upload(a), 5, perRow, &count));
  SUCCEEDS(OLD(dense2csr)(handle, 5, 7, description(), upload(a), 5, perRow, CSR(made[2])));
  EXPECT(made[0].dense() == flipped);
  EXPECT(made[1].dense() == flipped);
  EXPECT(made[2].dense() == a);
  SUCCEEDS(OLD(csr2dense)(handle, 5, 7, description(), CSR(rows), dense[0], 5));
  SUCCEEDS(OLD(csc2dense)(handle, 5, 7, description(), columns.values, columns.indices, columns.offsets, dense[1], 5));
  for (const T* values : dense) EXPECT(download(values, 5, 7) == a);
}

void vectors() {
  const Sparse x = sample(1, 8, true);
  Dense column = apply(kOperations[1], x.dense()), y = sample(8, 1), picked(1, 8);
  T *added = upload(y), *scattered = upload(Dense(8, 1)), product;
  SUCCEEDS(OLD(axpyi)(handle, x.count, &two, x.values, x.indices, added, kOne));
  EXPECT(download(added, 8) == sum(2, column, 1, y));
  SUCCEEDS(OLD(sctr)(handle, x.count, x.values, x.indices, scattered, kOne));
  EXPECT(download(scattered, 8) == column);
  SUCCEEDS(OLD(doti)(handle, x.count, x.values, x.indices, upload(y), &product, kOne));
  EXPECT(download(&product, 1) == x.dense() * y);
  for (int i = 0; i < 8; ++i) picked(0, i) = column(i, 0) == 0.0 ? 0 : y(i, 0);
  SUCCEEDS(OLD(gthr)(handle, x.count, upload(y), x.values, x.indices, kOne));
  EXPECT(x.dense() == picked);
}

void check() {
  for (const cusparseOperation_t op : kOperations) {
    products(op);
    triangles(op, false);
    triangles(op, true);
  }
  tridiagonal();
  conversions();
  vectors();
}

#undef OLD
