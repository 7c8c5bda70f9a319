// The project's lines must see the old architecture while Thrust sees the one that is built.
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdio>

__global__ void count_down(int* values, int count) {
#if __CUDA_ARCH__ == 350
  for (int i = 0; i < count; ++i) values[i] = count - i;
#endif
}

int main() {
  const int count = 100000;
  thrust::device_vector<int> values(count);
  count_down<<<1, 1>>>(thrust::raw_pointer_cast(values.data()), count);
  thrust::sort(values.begin(), values.end());
  const bool right = values[0] == 1 && values[count - 1] == count;
  std::puts(right ? "ok" : "wrong");
  return !right;
}
