// Binding while a stream is being captured.
#include "support.h"

texture<float> line;
texture<float, 2> picture;
surface<void, 2> canvas;
__global__ void readLine(float* out) { *out = tex1Dfetch(line, 1); }
__global__ void readPicture(float* out) { surf2Dwrite(*out = tex2D(picture, 1, 1), canvas, 0, 0); }

#define SHOW(call) (printf("%s: ", #call), printf("%d\n", (int)(call)))

int main(int, char** argv) {
  setbuf(stdout, 0);
  float *out = upload(std::vector<float>(4, 0)), *input = upload(std::vector<float>(4096, 21));
  cudaArray_t array;
  MUST(cudaMallocArray(&array, &picture.channelDesc, 4, 4, cudaArraySurfaceLoadStore));
  const int modes = 3;
  for (int round = 0; round < 4 * modes; ++round) {
    if (argv[1] && round != atoi(argv[1])) continue;
    cudaStream_t stream;
    cudaGraph_t graph;
    MUST(cudaStreamCreate(&stream));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureMode(round % modes)));
    if (round / modes == 0) SHOW(cudaBindTexture(0, line, input, 16));
    if (round / modes == 1) SHOW(cudaBindTexture2D(0, picture, input, picture.channelDesc, 4, 4, 512));
    if (round / modes == 2) SHOW(cudaBindTextureToArray(picture, array));
    if (round / modes == 2) SHOW(cudaBindSurfaceToArray(canvas, array));
    if (round / modes == 3) SHOW(cudaBindTexture(0, line, input, 16));
    if (round / modes == 3) readLine<<<1, 1, 0, stream>>>(out);
    SHOW(cudaGetLastError());
    SHOW(cudaUnbindTexture(line));
    SHOW(cudaStreamEndCapture(stream, &graph));
    cudaGetLastError();
  }
}
