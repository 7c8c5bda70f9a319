// Sizes, offsets and mistakes in binding: what each call returns, what it leaves as the last error, and what is read.
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

texture<float> line, unused;
texture<float, 2> plane;
texture<int> integers;
texture<unsigned char, 2> bytes;
texture<int, 1, cudaReadModeNormalizedFloat> tooWide;
texture<unsigned short, 1, cudaReadModeNormalizedFloat> scaled;
texture<float3> triples;
surface<void, 2> canvas, unusedCanvas;
__device__ float variable[256];

enum { kCount = 1000, kSamples = 8 };
static float *memory, *output;
static size_t offset;
static bool failed;

__global__ void readLine(float* out) {
  const int places[kSamples] = {0, 1, 5, 9, 10, 15, kCount - 1, kCount};
  for (int i = 0; i < kSamples; ++i) out[i] = tex1Dfetch(line, places[i]);
}
__global__ void readPlane(float* out) {
  for (int i = 0; i < kSamples; ++i) out[i] = tex2D(plane, i * 2.25f, 1.25f);
}
__global__ void readIntegers(float* out) { *out = tex1Dfetch(integers, 1); }
__global__ void readBytes(float* out) { *out = tex2D(bytes, 1, 1); }
__global__ void readScaled(float* out) { *out = tex1Dfetch(scaled, 3); }
__global__ void readCanvas(float* out) { *out = surf2Dread<float>(canvas, 4, 1, cudaBoundaryModeZero); }
__global__ void readNothing(float* out) { *out = 1; }

static void report(const char* call, cudaError_t status) {
  const cudaError_t peeked = cudaPeekAtLastError(), last = cudaGetLastError();
  printf("%s: %d, last error %d %d %d, offset %d\n", call, status, peeked, last, cudaGetLastError(), int(offset));
  offset = 77;
}

static void launch(const char* name, void (*kernel)(float*)) {
  float got[kSamples];
  MUST(cudaMemset(output, 0, sizeof got));
  kernel<<<1, 1>>>(output);
  printf("  %s: %d,", name, cudaGetLastError());
  MUST(cudaMemcpy(got, output, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < kSamples; ++i) printf(" %.9g", got[i]);
  printf("\n");
}

#define SHOW(...) report(#__VA_ARGS__, (__VA_ARGS__))
#define READ(kernel) launch(#kernel, kernel)

static const cudaChannelFormatDesc kFloat = cudaCreateChannelDesc<float>(), kInt = cudaCreateChannelDesc<int>();
static const cudaChannelFormatDesc kFloat2 = cudaCreateChannelDesc<float2>(), kHalf = cudaCreateChannelDescHalf();
static const cudaChannelFormatDesc kNone = cudaCreateChannelDesc<void>();

static void sizesAndOffsets() {
  SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaUnbindTexture(line));
  SHOW(cudaBindTexture(&offset, line, memory)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, 40)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, 38)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, 8 * kCount)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, size_t(1) << 40)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory + 128)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory + 133, 40)), READ(readLine);
  SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaGetTextureAlignmentOffset(0, line));
  SHOW(cudaBindTexture(0, line, memory + 5, 40)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory + 5)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, (char*)memory + 2, 40)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, 0)), READ(readLine);
  SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, memory + 5, 0)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory)), SHOW(cudaUnbindTexture(line));
  SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, unused, memory + 1));
  SHOW(cudaGetTextureAlignmentOffset(&offset, unused));
  SHOW(cudaUnbindTexture(unused));
}

static void kindsOfMemory() {
  float onHost[16] = {0}, *mapped, *managed, *symbol, *large;
  MUST(cudaHostAlloc(&mapped, 64, cudaHostAllocMapped));
  MUST(cudaMallocManaged(&managed, 64));
  MUST(cudaGetSymbolAddress((void**)&symbol, variable));
  MUST(cudaMalloc(&large, size_t(5) << 28));
  MUST(cudaMemcpy(mapped, memory, 64, cudaMemcpyDefault));
  MUST(cudaMemcpy(managed, memory + 1, 64, cudaMemcpyDefault));
  MUST(cudaMemcpy(large, memory + 2, 64, cudaMemcpyDefault));
  SHOW(cudaBindTexture(&offset, line, mapped, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, managed, 64)), READ(readLine);
  SHOW((cudaBindTexture(&offset, line, symbol, 64), offset = 0, cudaPeekAtLastError()));
  SHOW(cudaBindTexture(&offset, line, large)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, large, size_t(5) << 28)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, large, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, onHost, 64)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, 0, 64)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, 0, 0)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  SHOW(cudaBindTexture(&offset, line, 0)), SHOW(cudaGetTextureAlignmentOffset(&offset, line));
  MUST(cudaFree(large));
}

static void formats() {
  SHOW(cudaBindTexture(0, line, memory));
  SHOW(cudaBindTexture(0, integers, memory));
  SHOW(cudaBindTexture(0, scaled, memory));
  SHOW(cudaBindTexture(&offset, line, memory, kInt, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, kFloat2, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, kHalf, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, line, memory, kNone, 64)), READ(readLine);
  SHOW(cudaBindTexture(&offset, integers, memory, kFloat, 64)), READ(readIntegers);
  SHOW(cudaBindTexture(&offset, integers, memory, cudaCreateChannelDesc<unsigned>(), 64)), READ(readIntegers);
  SHOW(cudaBindTexture(&offset, integers, memory, cudaCreateChannelDesc<short>(), 64)), READ(readIntegers);
  SHOW(cudaBindTexture(&offset, scaled, memory, kHalf, 64)), READ(readScaled);
  SHOW(cudaBindTexture(&offset, triples, memory));
  SHOW(cudaBindTexture(&offset, triples, memory, kFloat));
  SHOW(cudaBindTexture(&offset, line, memory, cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat)));
  line.channelDesc = kInt;
  SHOW(cudaBindTexture(&offset, line, memory, 64)), READ(readLine);
  line.channelDesc = kFloat;
  READ(readLine);
  scaled.channelDesc = kHalf;
  SHOW(cudaBindTexture(&offset, scaled, memory, 64)), READ(readScaled);
  SHOW(cudaUnbindTexture(scaled));
}

static void settings() {
  SHOW(cudaBindTexture(0, line, memory));
  integers.filterMode = cudaFilterModeLinear;
  SHOW(cudaBindTexture(0, integers, memory)), READ(readIntegers), READ(readIntegers), READ(readNothing);
  integers.filterMode = cudaFilterModePoint;
  READ(readIntegers);
  SHOW(cudaBindTexture(0, integers, memory)), READ(readIntegers);
  integers.filterMode = cudaFilterModeLinear;
  READ(readIntegers), READ(readNothing);
  SHOW(cudaUnbindTexture(integers)), READ(readNothing);
  SHOW(cudaBindTexture(0, tooWide, memory)), READ(readNothing);
  SHOW(cudaUnbindTexture(tooWide));
  line.normalized = 1, line.filterMode = cudaFilterModeLinear, line.addressMode[0] = cudaAddressModeWrap;
  SHOW(cudaBindTexture(0, line, memory)), READ(readLine);
  line.addressMode[2] = cudaTextureAddressMode(9);
  READ(readLine);
  line.addressMode[0] = cudaTextureAddressMode(9);
  READ(readLine);
  SHOW(cudaUnbindTexture(line));
  line.addressMode[0] = line.addressMode[2] = cudaAddressModeClamp;
}

static void pitched() {
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory + 3, 10, 4, 128)), READ(readPlane);
  SHOW(cudaGetTextureAlignmentOffset(&offset, plane));
  SHOW(cudaBindTexture2D(0, plane, memory + 8, 10, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory + 32, 32, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 4, 40)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 1, 40)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 1, 0));
  SHOW(cudaBindTexture2D(&offset, plane, memory, 64, 4, 128));
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 400, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, 0, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, 10, 0, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, 0, 10, 4, 128)), SHOW(cudaGetTextureAlignmentOffset(&offset, plane));
  SHOW(cudaBindTexture2D(&offset, plane, memory, kInt, 10, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, kHalf, 10, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, plane, memory, kNone, 10, 4, 128)), READ(readPlane);
  SHOW(cudaBindTexture2D(&offset, line, memory, 10, 4, 128));
  SHOW(cudaBindTexture(&offset, plane, memory));
}

static void arrays() {
  const cudaArray_t floats = noisyArray(2, kFloat), ints = noisyArray(2, kInt), halves = noisyArray(2, kHalf);
  const cudaArray_t none = 0;
  SHOW(cudaBindTextureToArray(plane, floats)), READ(readPlane);
  SHOW(cudaGetTextureAlignmentOffset(&offset, plane));
  SHOW(cudaBindTextureToArray(plane, floats, kInt)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, floats, kNone)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, floats, kHalf)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, ints)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, ints, kFloat)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, halves)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, halves, kFloat)), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, noisyArray(2, kFloat2))), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, noisyArray(1, kFloat))), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, noisyArray(3, kFloat)));
  SHOW(cudaBindTextureToArray(bytes, noisyArray(2, bytes.channelDesc))), READ(readBytes);
  SHOW(cudaBindTextureToArray(bytes, noisyArray(2, cudaCreateChannelDesc<char>()))), READ(readBytes);
  SHOW(cudaBindTextureToArray(bytes, noisyArray(2, cudaCreateChannelDesc<uchar4>()))), READ(readBytes);
  SHOW(cudaBindTextureToArray(plane, none));
  SHOW(cudaBindTextureToArray(scaled, noisyArray(1, kHalf)));
  SHOW(cudaBindTextureToMipmappedArray(plane, noisyLevels(2, kInt)));
  SHOW(cudaBindTextureToMipmappedArray(plane, noisyLevels(2, kHalf))), READ(readPlane);
  SHOW(cudaBindTextureToArray(plane, none, kFloat));
  SHOW(cudaBindTextureToMipmappedArray(plane, 0, kFloat));
  SHOW(cudaBindTextureToMipmappedArray(plane, noisyLevels(2, kFloat), kInt));
  SHOW(cudaBindTextureToArray(plane, floats)), SHOW(cudaFreeArray(floats)), READ(readNothing);
  plane.filterMode = cudaFilterModeLinear;
  READ(readNothing), SHOW(cudaUnbindTexture(plane));
}

static void surfaces() {
  const cudaArray_t writable = noisyArray(2, kFloat, cudaArraySurfaceLoadStore), ints = noisyArray(2, kInt), none = 0;
  SHOW(cudaBindSurfaceToArray(canvas, writable)), READ(readCanvas);
  SHOW(cudaBindSurfaceToArray(canvas, writable, kInt)), READ(readCanvas);
  SHOW(cudaBindSurfaceToArray(canvas, writable, kNone));
  SHOW(cudaBindSurfaceToArray(canvas, ints));
  SHOW(cudaBindSurfaceToArray(canvas, none, kFloat));
  SHOW(cudaBindSurfaceToArray(unusedCanvas, writable));
}

// The formats of CUDA 11.5 and later, in which the array says that it is normalized or compressed.
static void newerFormats() {
  const cudaChannelFormatDesc kinds[] = {cudaCreateChannelDesc<cudaChannelFormatKindUnsignedNormalized8X1>(),
                                         cudaCreateChannelDesc<cudaChannelFormatKindUnsignedBlockCompressed4>()};
  for (int i = 0; i < 2; ++i) {
    cudaArray_t array;
    MUST(cudaMallocArray(&array, &kinds[i], kSide, kSide));
    SHOW(cudaBindTextureToArray(bytes, array));
    SHOW(cudaBindTextureToArray(plane, array));
  }
}

static void strangers() {
  textureReference copy = line;
  surfaceReference surfaceCopy = canvas;
  const textureReference *nothing = 0, *found = 0;
  const surfaceReference* foundSurface = 0;
  const cudaArray_t array = noisyArray(2, kFloat, cudaArraySurfaceLoadStore);
  SHOW(cudaBindTexture(&offset, &copy, memory, &kFloat));
  SHOW(cudaBindTexture2D(&offset, &copy, memory, &kFloat, 10, 4, 128));
  SHOW(cudaBindTextureToArray(&copy, array, &kFloat));
  SHOW(cudaUnbindTexture(&copy));
  SHOW(cudaUnbindTexture(nothing));
  SHOW(cudaGetTextureAlignmentOffset(&offset, &copy));
  SHOW(cudaBindSurfaceToArray(&surfaceCopy, array, &kFloat));
  SHOW(cudaGetTextureReference(&found, &copy));
  SHOW(cudaGetTextureReference(&found, 0));
  SHOW(cudaGetTextureReference(&found, &canvas));
  SHOW(cudaGetSurfaceReference(&foundSurface, &line));
  SHOW(cudaGetTextureReference(&found, &line));
  SHOW(cudaGetSurfaceReference(&foundSurface, &canvas));
  printf("found %d %d\n", found == &line, foundSurface == &canvas);
  SHOW((cudaUnbindTexture(nothing), cudaSetDevice(-1)));
  SHOW((cudaSetDevice(-1), cudaBindTexture(0, unused, memory)));
  SHOW(cudaBindTexture(&offset, nothing, memory, &kFloat));
}

// Runs `part` in a process of its own, so that no part depends on what another left behind.
static void alone(void (*part)()) {
  if (fork() == 0) {
    std::vector<float> values;
    for (int i = 0; i < kCount; ++i) values.push_back(i + 1.1f);
    memory = upload(values);
    output = upload(values);
    part();
    exit(0);
  }
  int status;
  wait(&status);
  if (status != 0) failed = true;
}

int main() {
  setvbuf(stdout, 0, _IOLBF, 0);
  alone(sizesAndOffsets);
  alone(kindsOfMemory);
  alone(formats);
  alone(settings);
  alone(pitched);
  alone(arrays);
  alone(surfaces);
  alone(newerFormats);
  alone(strangers);
  return failed;
}
