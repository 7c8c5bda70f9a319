static __device__ int perFile;

__global__ void readOthers(int* out) { *out = perFile; }

int setAndReadOthers(int value) {
  int got = -1, *out = 0;
  cudaMemcpyToSymbol("perFile", &value, sizeof value);
  cudaMalloc(&out, sizeof got);
  readOthers<<<1, 1>>>(out);
  cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
  return got;
}
