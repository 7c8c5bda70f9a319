// Uses the names that Thrust and CUB 3 removed, and prints "ok" if each gives the result that it gave in CUDA 12.
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/type_traits/remove_cvref.h>
#include <thrust/type_traits/void_t.h>

#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cub/cub.cuh>

// Even CUDA 12 lacks this header.
#if __has_include(<thrust/system/cuda/experimental/pinned_allocator.h>)
#include <thrust/system/cuda/experimental/pinned_allocator.h>
using Pinned = thrust::host_vector<int, thrust::cuda::experimental::pinned_allocator<int>>;
#else
using Pinned = thrust::host_vector<int>;
#endif

int failures = 0;

// In a kernel, a failure is counted in the variable that `failures` refers to there.
#define CHECK(...)                                   \
  if (!(__VA_ARGS__)) {                              \
    printf("line %d: %s\n", __LINE__, #__VA_ARGS__); \
    ++failures;                                      \
  }

struct IsOdd : thrust::unary_function<int, bool> {
  __host__ __device__ result_type operator()(argument_type n) const { return n % 2 != 0; }
};

struct Divides : thrust::binary_function<int, int, bool> {
  __host__ __device__ bool operator()(first_argument_type a, second_argument_type b) const { return b % a == 0; }
};

struct Half {
  __host__ __device__ double operator()(int n) const { return n / 2.0; }
};

void check_on_the_host() {
  CHECK(cub::Sum()(5, 2) == 7 && cub::Difference()(5, 2) == 3 && cub::Division()(5, 2) == 2);
  CHECK(cub::Equality()(5, 5) && cub::Inequality()(5, 2));
  CHECK(cub::Max()(1, 2.5) == 2.5 && cub::Min()(1, 2.5) == 1 && std::isnan(cub::Max()(NAN, 1.0f)));
  CHECK(cub::max(1, 2.5) == 2.5 && cub::min(1, 2.5) == 1 && CUB_MAX(1, 2) == 2 && CUB_MIN(1, 2) == 1);
  CHECK(CUB_QUOTIENT_FLOOR(7, 2) == 3 && CUB_QUOTIENT_CEILING(7, 2) == 4);
  CHECK(CUB_ROUND_UP_NEAREST(7, 4) == 8 && CUB_ROUND_DOWN_NEAREST(7, 4) == 4);
  CHECK(cub::DivideAndRoundUp(INT_MAX, 2) == 1 << 30 && cub::DivideAndRoundUp(8, 4) == 2);
  CHECK(cub::Int2Type<3>::VALUE == 3 && sizeof(cub::ArrayWrapper<int, 3>().array) == 3 * sizeof(int));
  CHECK(cub::FpLimits<float>::Max() == FLT_MAX && cub::FpLimits<double>::Lowest() == -DBL_MAX);

  alignas(256) char storage[1024];
  void* parts[2] = {};
  size_t part_bytes[2] = {1, 257};
  size_t bytes = 0;
  CHECK(cub::AliasTemporaries(nullptr, bytes, parts, part_bytes) == cudaSuccess && bytes == 1023);
  CHECK(cub::AliasTemporaries(storage + 1, bytes, parts, part_bytes) == cudaSuccess);
  CHECK(parts[0] == storage + 256 && parts[1] == storage + 512);
  CHECK(cub::AliasTemporaries(storage, --bytes, parts, part_bytes) == cudaErrorInvalidValue);

  const cub::CountingInputIterator<unsigned> from_five(5);
  CHECK(from_five[2] == 7 && *(from_five + 3 - 1) == 7 && (from_five + 3) - from_five == 3);
  const cub::ConstantInputIterator<int> nine(9, 4);
  CHECK(nine[100] == 9 && nine - cub::ConstantInputIterator<int>(9) == 4 && nine != nine + 1);
  const int numbers[] = {3, 5};
  const cub::TransformInputIterator<int, Half, const int*> halves(numbers, Half());
  CHECK(*halves == 1 && halves[1] == 2);

  CHECK(thrust::identity<int>()(4) == 4 && thrust::identity<>()(2.5) == 2.5);
  CHECK(thrust::not1(IsOdd())(4) && !thrust::not1(IsOdd())(3.5));
  CHECK(thrust::not2(Divides())(2, 5) && thrust::not2(thrust::less<int>())(2, 2));
  CHECK(thrust::numeric_limits<int>::max() == INT_MAX && sizeof(thrust::remove_cvref_t<const short&>) == 2);
  CHECK(thrust::optional<int>(thrust::nullopt).value_or(3) == 3 && *thrust::make_optional(4) == 4);
}

__global__ void check_instructions(int* counts) {
  int& failures = counts[threadIdx.x];
  const unsigned all = ~0u;
  const unsigned lane = threadIdx.x % 32;
  const unsigned below = (1u << lane) - 1;
  CHECK(cub::LaneId() == lane && cub::WarpId() == __shfl_sync(all, cub::WarpId(), 0));
  CHECK(cub::LaneMaskLt() == below && cub::LaneMaskGe() == ~below);
  CHECK(cub::LaneMaskLe() == below * 2 + 1 && cub::LaneMaskGt() == ~(below * 2 + 1));
  cub::CTA_SYNC();
  cub::BAR(blockDim.x);
  cub::WARP_SYNC(all);
  CHECK(cub::CTA_SYNC_OR(threadIdx.x == 40) && !cub::CTA_SYNC_AND(threadIdx.x != 40));
  CHECK(cub::WARP_ANY(lane == 3, all) && !cub::WARP_ALL(lane == 3, all) && cub::WARP_BALLOT(lane == 3, all) == 8);
  CHECK(cub::SHFL_IDX_SYNC(lane * 2, 3, all) == 6 && cub::SHFL_IDX_SYNC(lane * 2, 4, 31, all) == 8);
  CHECK(cub::SHR_ADD(all, lane + 16, 1) == (lane < 16 ? all >> (lane + 16) : 0) + 1);
  CHECK(cub::SHL_ADD(all, lane + 16, 1) == (lane < 16 ? all << (lane + 16) : 0) + 1);
  CHECK(cub::IADD3(lane, 2, 3) == lane + 5 && cub::PRMT(0x11223384, 0x55667788, 0x7801) == 0x55ff8433);
  unsigned inserted;
  cub::BFI(inserted, 0xffff, lane, 4, 8);
  CHECK(inserted == (0xf00f | lane << 4));
  CHECK(cub::FMUL_RZ(0.1f, lane) == __fmul_rz(0.1f, lane) && cub::FFMA_RZ(0.1f, lane, 3) == __fmaf_rz(0.1f, lane, 3));

  int a = 1, b = 2;
  cub::Swap(a, b);
  CHECK(a == 2 && b == 1);

  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage[2];
  const int largest = Reduce(storage[0]).Reduce(threadIdx.x ^ 5, cub::Max());
  const int smallest = Reduce(storage[1]).Reduce((threadIdx.x ^ 5) + 7, cub::Min());
  CHECK(threadIdx.x != 0 || (largest == 63 && smallest == 7));
}

void check_on_the_gpu() {
  thrust::device_vector<int> counts(64);
  check_instructions<<<1, 64>>>(counts.data().get());
  CHECK(cudaGetLastError() == cudaSuccess);
  const Pinned copied = counts;
  for (int count : copied) failures += count;

  const int size = 10000;
  const cub::CountingInputIterator<int> numbers(0);
  const auto same = thrust::make_transform_iterator(thrust::make_counting_iterator(0), thrust::identity<int>());
  thrust::device_vector<int> stored(same, same + size);
  CHECK(thrust::count_if(stored.begin(), stored.end(), thrust::not1(IsOdd())) == size / 2 && stored[77] == 77);

  // Thrust must read the plain pointer on the GPU.
  const cub::TransformInputIterator<double, Half, int*> halves(stored.data().get(), Half());
  thrust::device_vector<double> results(size);
  thrust::copy(halves, halves + size, results.begin());
  CHECK(results[77] == 38.5);

  thrust::device_vector<char> storage(1 << 20);
  size_t bytes = storage.size();
  CHECK(!cub::DeviceReduce::Reduce(storage.data().get(), bytes, halves, results.data().get(), size, cub::Max(), 0.0));
  CHECK(results[0] == 4999.5);
  CHECK(!cub::DeviceSelect::Flagged(storage.data().get(), bytes, numbers, cub::ConstantInputIterator<bool>(true),
                                    cub::DiscardOutputIterator<>(), counts.data().get(), size));
  CHECK(counts[0] == size);
}

// With any argument, it checks only what needs no GPU.
int main(int argc, char**) {
  check_on_the_host();
  if (argc == 1) check_on_the_gpu();
  puts(failures == 0 ? "ok" : "wrong");
  return failures != 0;
}
