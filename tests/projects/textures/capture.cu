// Binding while a stream is being captured. An argument picks one round, which then also meets an unloaded module.
#include "support.h"

texture<float> line;
texture<float, 2> picture;
surface<void, 2> canvas;
__global__ void readLine(float* out) { *out = tex1Dfetch(line, 1); }
__global__ void readPicture(float* out) { surf2Dwrite(*out = tex2D(picture, 1, 1), canvas, 0, 0); }
__global__ void plain(float* out) { out[1] += 1; }

static float *out, *input;
static cudaArray_t array;
static cudaMipmappedArray_t levels;

static void show(const char* step, cudaError_t status) { printf(" %s %d", step, status); }

static void bind(int kind) {
  if (kind == 0) show("linear", cudaBindTexture(0, line, input, 16));
  if (kind == 1) show("pitched", cudaBindTexture2D(0, picture, input, picture.channelDesc, 4, 4, 512));
  if (kind == 2) show("array", cudaBindTextureToArray(picture, array));
  if (kind == 3) show("levels", cudaBindTextureToMipmappedArray(picture, levels));
  if (kind != 0) show("surface", cudaBindSurfaceToArray(canvas, array));
}

static void fetch(int kind, cudaStream_t stream) {
  (kind == 0 ? readLine : readPicture)<<<1, 1, 0, stream>>>(out);
  show("fetch", cudaGetLastError());
}

int main(int, char** argv) {
  setbuf(stdout, 0);
  out = upload(std::vector<float>(4, 0));
  input = upload(std::vector<float>(4096, 21));
  MUST(cudaMallocArray(&array, &picture.channelDesc, 4, 4, cudaArraySurfaceLoadStore));
  MUST(cudaMallocMipmappedArray(&levels, &picture.channelDesc, make_cudaExtent(4, 4, 0), 2));
  for (int round = 0; round < 32; ++round) {
    if (argv[1] && round != atoi(argv[1])) continue;
    const int kind = round % 4, wasUsed = round / 4 % 2, work = round / 8;
    cudaStream_t stream;
    cudaGraph_t graph = 0;
    cudaGraphExec_t executable = 0;
    MUST(cudaStreamCreate(&stream));
    if (wasUsed) bind(kind), fetch(kind, stream);
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureMode(round % 3)));
    if (work == 3) fetch(kind, stream);
    if (work == 1) plain<<<1, 1, 0, stream>>>(out);
    bind(kind);
    if (work == 1) plain<<<1, 1, 0, stream>>>(out);
    if (work == 2) fetch(kind, stream), bind(kind);
    show("end", cudaStreamEndCapture(stream, &graph));
    if (graph) show("instantiate", cudaGraphInstantiateWithFlags(&executable, graph, 0));
    if (executable) show("launch", cudaGraphLaunch(executable, stream));
    cudaGetLastError();
    fetch(kind, stream);
    show("wait", cudaDeviceSynchronize());
    printf("\n");
  }
}
