// Less usual work with a texture while a stream is being captured. Each case has a process of its own, and a crash
// shows as its status.
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

texture<float> line;
texture<float, 2> picture;

__global__ void readLine(float* out) { *out = tex1Dfetch(line, 1); }
__global__ void readPicture(float* out) { *out = tex2D(picture, 1, 1); }

enum Case { kUnbind, kGraphMemory, kPoolMemory, kOtherMemory, kChangedField, kByFunction, kOtherStream, kNode, kCases };

static void show(const char* step, cudaError_t status) { printf(" %s %d", step, status); }

static void capture(Case which, cudaStream_t stream, float* input, float* pooled, float* other, float* out) {
  void* arguments[] = {&out};
  if (which == kUnbind) show("unbind", cudaUnbindTexture(line));
  if (which == kGraphMemory) show("allocate", cudaMallocAsync(&input, 4096, stream));
  if (which == kPoolMemory) input = pooled;
  if (which == kOtherMemory) input = other;
  show("bind", cudaBindTexture(0, line, input, 4096));
  if (which == kChangedField) {
    show("bind", cudaBindTexture2D(0, picture, input, picture.channelDesc, 4, 4, 512));
    picture.filterMode = cudaFilterModeLinear;
    readPicture<<<1, 1, 0, stream>>>(out);
  } else if (which == kByFunction) {
    show("launch", cudaLaunchKernel((void*)readLine, 1, 1, arguments, 0, stream));
  } else if (which == kOtherStream) {
    cudaStream_t free;
    MUST(cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking));
    readLine<<<1, 1, 0, free>>>(out);
  } else if (which != kNode) {
    readLine<<<1, 1, 0, stream>>>(out);
  }
  show("fetch", cudaGetLastError());
  show("unbind", cudaUnbindTexture(line));
}

static void play(Case which, bool wasUsed, bool isPerThread) {
  float *out = upload(std::vector<float>(4, 0)), *input = upload(std::vector<float>(4096, 21)), *pooled;
  float* other = upload(std::vector<float>(4096, 34));
  cudaStream_t stream = cudaStreamPerThread;
  if (!isPerThread) MUST(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  MUST(cudaMallocAsync(&pooled, 4096, stream));
  MUST(cudaMemsetAsync(pooled, 0, 4096, stream));
  if (wasUsed) {
    MUST(cudaBindTexture(0, line, input, 4096));
    readLine<<<1, 1, 0, stream>>>(out);
  }
  MUST(cudaDeviceSynchronize());

  cudaGraph_t graph = 0;
  cudaGraphExec_t executable = 0;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  capture(which, stream, input, pooled, other, out);
  show("end", cudaStreamEndCapture(stream, &graph));
  if (which == kNode) {
    void* arguments[] = {&out};
    cudaKernelNodeParams kernel = {(void*)readLine, 1, 1, 0, arguments, 0};
    cudaGraphNode_t node;
    show("bind", cudaBindTexture(0, line, input, 4096));
    show("node", cudaGraphAddKernelNode(&node, graph, 0, 0, &kernel));
  }
  if (graph) show("instantiate", cudaGraphInstantiateWithFlags(&executable, graph, 0));
  if (executable) show("launch", cudaGraphLaunch(executable, stream));
  show("wait", cudaDeviceSynchronize());
  float result = -1;
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  if (which != kGraphMemory) printf(" result %g", result);
}

int main() {
  setbuf(stdout, 0);
  for (int round = 0; round < 2 * kCases; ++round) {
    printf("case %d:", round);
    if (fork() == 0) {
      play(Case(round / 2), round % 2, round % 3 == 0);
      return 0;
    }
    int status;
    wait(&status);
    printf(" status %d\n", status);
  }
}
