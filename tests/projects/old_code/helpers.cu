// Build: nvcc -I/usr/local/cuda/samples/common/inc helpers.cu -o app
// Mended by: missing-samples
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>

#include "expect.h"

__host__ __device__ bool same(float3 a, float x, float y, float z) { return length(a - make_float3(x, y, z)) < 1e-5f; }

// The project's own function wins.
__host__ __device__ int2 operator/(int2, int2) { return make_int2(7); }

__host__ __device__ bool computes() {
  float3 a = make_float3(make_int4(3, -4, 0, 9).x, -4, 0), b = make_float3(make_float2(1, 2), 3);
  const bool arithmetic = same(1 - b * 2 + a / b, 2, -5, -5) && same(-b, -1, -2, -3) && dot(a, b) == -5;
  const bool geometry = same(normalize(a), 0.6f, -0.8f, 0) && same(cross(a, b), -12, -9, 10) &&
                        same(reflect(a, make_float3(0, 1, 0)), 3, 4, 0);
  const bool ranges = same(clamp(a, -1.0f, 2.0f), 2, -1, 0) && same(lerp(a, b, 0.5f), 2, -1, 1.5f) &&
                      same(fminf(a, b), 1, -4, 0) && same(fracf(fabs(a) / 8), 0.375f, 0.5f, 0) &&
                      smoothstep(0.0f, 4.0f, 1.0f) == 0.15625f;
  b *= 2;
  b -= a;
  const int3 whole = max(make_int3(b), make_int3(0));
  return arithmetic && geometry && ranges && whole.x == 0 && whole.y == 8 && make_float4(b).w == 0 &&
         (make_int2(4) / make_int2(2)).x == 7;
}

__global__ void compute(bool* right) { *right = computes(); }

void useFiles() {
  const float grey[] = {0, 1, 0.2f, 0.6f};
  float* read = 0;
  unsigned width = 0, height = 0;
  EXPECT(sdkSavePGM("grey.pgm", grey, 2, 2) && sdkLoadPGM(sdkFindFilePath("grey.pgm", "app"), &read, &width, &height));
  EXPECT(width == 2 && height == 2 && compareData(grey, read, 4, 0.005f, 0) && sdkCompareL2fe(grey, read, 4, 0.01f));
  read[0] = 1;
  EXPECT(!compareData(grey, read, 4, 0.005f, 0) && compareData(grey, read, 4, 0.005f, 0.3f));
  EXPECT(remove("grey.pgm") == 0 && !sdkFindFilePath("grey.pgm", "app"));
}

int main(int argc, const char** argv) {
  const char* words[] = {"app", "--Size=12", "-fast", "-rate=0.5"};
  EXPECT(getCmdLineArgumentInt(4, words, "size") == 12 && getCmdLineArgumentFloat(4, words, "rate") == 0.5f);
  EXPECT(checkCmdLineFlag(4, words, "fast") && !checkCmdLineFlag(4, words, "fas") && computes());
  useFiles();
  StopWatchInterface* timer = 0;
  EXPECT(sdkCreateTimer(&timer) && sdkStartTimer(&timer));
  while (sdkGetTimerValue(&timer) < 1) continue;
  EXPECT(sdkStopTimer(&timer) && sdkGetAverageTimerValue(&timer) == sdkGetTimerValue(&timer));
  EXPECT(sdkResetTimer(&timer) && sdkGetTimerValue(&timer) == 0 && sdkDeleteTimer(&timer));
  if (checkCmdLineFlag(argc, argv, "no-gpu")) return verdict();

  bool* right;
  EXPECT(findCudaDevice(argc, argv) >= 0 && checkCudaCapabilities(3, 5) && !checkCudaCapabilities(99, 0));
  checkCudaErrors(cudaMallocManaged(&right, 1));
  compute<<<1, 1>>>(right);
  getLastCudaError("compute");
  checkCudaErrors(cudaDeviceSynchronize());
  EXPECT(*right);
  return verdict();
}
