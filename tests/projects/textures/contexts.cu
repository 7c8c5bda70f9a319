// References across threads, contexts, devices, a device reset, streams and every way to launch.
#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>

#include "support.h"

texture<float> shared;
texture<float, 2> picture(0, cudaFilterModePoint, cudaAddressModeBorder);
texture<float> own0, own1, own2, own3;

__device__ __noinline__ float second(texture<float> t) { return tex1Dfetch(t, 1); }
__global__ void readShared(float* out) { *out = second(shared); }
__global__ void readPicture(float* out) { *out = tex2D(picture, 1.25f, 0.25f); }
__global__ void readOwn(float* out, int which) {
  if (which == 0) *out += tex1Dfetch(own0, 0);
  if (which == 1) *out += tex1Dfetch(own1, 0);
  if (which == 2) *out += tex1Dfetch(own2, 0);
  if (which == 3) *out += tex1Dfetch(own3, 0);
}
__global__ void readBoth(float* out, cudaTextureObject_t object) {
  *out = tex1Dfetch<float>(object, 0) + tex1Dfetch(shared, 0);
}

static float* filledWith(float value) { return upload(std::vector<float>(4, value)); }

static float first(const float* address) {
  float value;
  MUST(cudaGetLastError());
  MUST(cudaDeviceSynchronize());
  MUST(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

static float result(void (*kernel)(float*)) {
  float* out = filledWith(0);
  kernel<<<1, 1>>>(out);
  return first(out);
}

struct Worker {
  int which;
  float *out, *inputs[2];
  pthread_t thread;
};

// Its first call to the runtime is a bind.
static void* rebindOften(void* argument) {
  const Worker& worker = *static_cast<Worker*>(argument);
  const textureReference* references[] = {&own0, &own1, &own2, &own3};
  for (int i = 0; i < 500; ++i) {
    MUST(cudaBindTexture(0, references[worker.which], worker.inputs[i % 2], &own0.channelDesc));
    readOwn<<<1, 1>>>(worker.out, worker.which);
  }
  return 0;
}

// Its first call to the runtime is a launch.
static void* launchPicture(void* out) {
  readPicture<<<1, 1>>>(static_cast<float*>(out));
  return 0;
}

static void threads() {
  Worker workers[4];
  for (int i = 0; i < 4; ++i) {
    const Worker worker = {i, filledWith(0), {filledWith(i), filledWith(1000)}, pthread_t()};
    workers[i] = worker;
  }
  for (int i = 0; i < 4; ++i) pthread_create(&workers[i].thread, 0, rebindOften, &workers[i]);
  for (int i = 0; i < 4; ++i) pthread_join(workers[i].thread, 0);
  for (int i = 0; i < 4; ++i) printf("thread %d: %g\n", i, first(workers[i].out));
}

// Each launch follows a change of filter, with no bind in between.
static void launches() {
  float* out = filledWith(0);
  void* arguments[] = {&out};
  MUST(cudaBindTextureToArray(picture, noisyArray(2, picture.channelDesc)));
  printf("point: %a\n", result(readPicture));
  picture.filterMode = cudaFilterModeLinear;
  MUST(cudaLaunchKernel((const char*)readPicture, 1, 1, arguments));
  printf("cudaLaunchKernel: %a\n", first(out));
  picture.filterMode = cudaFilterModePoint;
  MUST(cudaLaunchCooperativeKernel((const void*)readPicture, 1, 1, arguments, 0, 0));
  printf("cudaLaunchCooperativeKernel: %a\n", first(out));
  picture.filterMode = cudaFilterModeLinear;
  const cudaLaunchConfig_t config = {1, 1, 0, 0, 0, 0};
  MUST(cudaLaunchKernelEx(&config, readPicture, out));
  printf("cudaLaunchKernelEx: %a\n", first(out));
  picture.filterMode = cudaFilterModePoint;
  pthread_t thread;
  pthread_create(&thread, 0, launchPicture, out);
  pthread_join(thread, 0);
  printf("a new thread: %a\n", first(out));
}

static void streamsAndObjects() {
  float *out = filledWith(0), *input = filledWith(21);
  cudaStream_t stream;
  cudaGraph_t graph;
  MUST(cudaStreamCreate(&stream));
  MUST(cudaBindTexture(0, shared, input));
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  readShared<<<1, 1, 0, stream>>>(out);
  printf("a captured launch: %d\n", cudaGetLastError());
  cudaStreamEndCapture(stream, &graph);
  cudaGetLastError();

  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {filledWith(100), shared.channelDesc, 16};
  const cudaTextureDesc sampling = {};
  cudaTextureObject_t object;
  MUST(cudaCreateTextureObject(&object, &resource, &sampling, 0));
  readBoth<<<1, 1>>>(out, object);
  printf("beside an object: %g\n", first(out));
}

// Each device has a binding of its own. The output is the same for any number of them.
static void devices() {
  int count, right = 0;
  MUST(cudaGetDeviceCount(&count));
  for (int device = 0; device < count; ++device) {
    MUST(cudaSetDevice(device));
    MUST(cudaBindTexture(0, shared, filledWith(device + 1)));
  }
  for (int device = count - 1; device >= 0; --device) {
    MUST(cudaSetDevice(device));
    right += result(readShared) == device + 1;
  }
  printf("wrong devices: %d\n", count - right);
}

// A second context stands in for a second device on a machine that has only one.
static void secondContext() {
  CUresult (*create)(CUcontext*, unsigned, CUdevice);
  CUresult (*pop)(CUcontext*);
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  *(void**)&create = dlsym(driver, "cuCtxCreate_v2");
  *(void**)&pop = dlsym(driver, "cuCtxPopCurrent_v2");
  CUcontext context;
  size_t offset;
  MUST(cudaError_t(create(&context, 0, 0)));
  printf("bound in a new context: %d\n", cudaGetTextureAlignmentOffset(&offset, shared));
  cudaGetLastError();
  MUST(cudaBindTexture(0, shared, filledWith(50)));
  MUST(cudaBindTextureToArray(picture, noisyArray(2, picture.channelDesc)));
  picture.filterMode = cudaFilterModeLinear;
  printf("second context: %g", result(readShared));
  printf(" %a\n", result(readPicture));
  MUST(cudaError_t(pop(&context)));
  printf("first context: %g", result(readShared));
  printf(" %a\n", result(readPicture));
}

static void resets() {
  for (int i = 0; i < 2; ++i) {
    size_t offset;
    MUST(cudaDeviceReset());
    picture.normalized = !picture.normalized;
    printf("bound after a reset: %d\n", cudaGetTextureAlignmentOffset(&offset, shared));
    cudaGetLastError();
    MUST(cudaBindTexture(0, shared, filledWith(7 + i)));
    printf("after a reset: %g\n", result(readShared));
  }
}

int main() {
  threads();
  launches();
  streamsAndObjects();
  devices();
  secondContext();
  resets();
}
