// Calls library.cu from plain C++, with no CUDA header or library of its own.
//   g++ library_main.cpp -L. -llibrary -Wl,-rpath,'$ORIGIN' -o library
#include <cstdio>

extern "C" int SquareOnGpu(int* values, int count);

int main() {
  constexpr int kCount = 128;
  int values[kCount];
  for (int i = 0; i < kCount; ++i) values[i] = i;

  const int arch = SquareOnGpu(values, kCount);

  for (int i = 0; i < kCount; ++i) {
    if (values[i] == i * i) continue;
    std::fprintf(stderr, "wrong result: a square is %d, expected %d\n", values[i], i * i);
    return 1;
  }
  std::printf("library: ok, ran as compute_%d\n", arch);
  return 0;
}
