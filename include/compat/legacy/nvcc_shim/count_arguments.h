/* C has no overloads. NVCC_SHIM_CHOOSE calls `old` if it is given `oldCount` arguments, and else `current`. The choice
 * is made at compile time, and each argument is evaluated once. */
#ifndef NVCC_SHIM_COUNT_ARGUMENTS_H
#define NVCC_SHIM_COUNT_ARGUMENTS_H

#define NVCC_SHIM_SEVENTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, ...) q
#define NVCC_SHIM_COUNT(...) \
  NVCC_SHIM_SEVENTEENTH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define NVCC_SHIM_CHOOSE(oldCount, old, current, ...) \
  __builtin_choose_expr(NVCC_SHIM_COUNT(__VA_ARGS__) == oldCount, old, current)(__VA_ARGS__)

#endif
