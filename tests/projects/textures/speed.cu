// Prints the best time, in microseconds, of kernels that do little but fetch.
#include "support.h"

texture<float4> table;
texture<uchar4, 2, cudaReadModeNormalizedFloat> picture(1, cudaFilterModeLinear, cudaAddressModeWrap);
texture<float, 3> volume(0, cudaFilterModeLinear);
surface<void, 2> canvas;

enum { kBlocks = 4096, kThreads = 256, kSteps = 512, kEntries = 1 << 16 };

#define DEFINE_KERNEL(name, sample)                          \
  __global__ void name(float* out) {                         \
    const int i = blockIdx.x * kThreads + threadIdx.x;       \
    float sum = 0;                                           \
    for (int step = 0; step < kSteps; ++step) sum += sample; \
    out[i] = sum;                                            \
  }
DEFINE_KERNEL(linear, tex1Dfetch(table, (i + step * 32) & (kEntries - 1)).y)
DEFINE_KERNEL(filtered, tex2D(picture, i * 0.001f, step * 0.01f).x)
DEFINE_KERNEL(trilinear, tex3D(volume, threadIdx.x * 0.06f, step * 0.03f, 3.3f))
DEFINE_KERNEL(stored, surf2Dread<uchar4>(canvas, (i & 15) * 4, step, cudaBoundaryModeClamp).z)

static void measure(const char* name, void (*kernel)(float*), float* out) {
  cudaEvent_t start, stop;
  MUST(cudaEventCreate(&start));
  MUST(cudaEventCreate(&stop));
  float best = 1e9f;
  for (int round = 0; round < 100; ++round) {
    float time;
    MUST(cudaEventRecord(start));
    kernel<<<kBlocks, kThreads>>>(out);
    MUST(cudaEventRecord(stop));
    MUST(cudaEventSynchronize(stop));
    MUST(cudaEventElapsedTime(&time, start, stop));
    if (time < best) best = time;
  }
  MUST(cudaGetLastError());
  printf("%s %.1f\n", name, best * 1000);
}

int main() {
  float* out = upload(std::vector<float>(kBlocks * kThreads));
  MUST(cudaBindTexture(0, table, upload(noise(kEntries * sizeof(float4), 1))));
  MUST(cudaBindTextureToArray(picture, noisyArray(2, picture.channelDesc)));
  MUST(cudaBindTextureToArray(volume, noisyArray(3, volume.channelDesc)));
  MUST(cudaBindSurfaceToArray(canvas, noisyArray(2, picture.channelDesc, cudaArraySurfaceLoadStore)));
  measure("tex1Dfetch", linear, out);
  measure("tex2D", filtered, out);
  measure("tex3D", trilinear, out);
  measure("surf2Dread", stored, out);
}
