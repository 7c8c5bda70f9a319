#include "textures.cuh"

texture<float> global;

namespace outer {
namespace {
texture<float> hidden;
}
}  // namespace outer

__global__ void readGlobal(float* out) { *out = tex1Dfetch(global, 0); }
template <int factor>
__global__ void readHidden(float* out) {
  *out = factor * tex1Dfetch(outer::hidden, 0);
}

void bindPart() {
  cudaBindTexture(0, perFile, filledWith(2));
  cudaBindTexture(0, outer::hidden, filledWith(3));
}

float partsOwn() { return result(readPerFile) + result(readHidden<10>); }
float partsGlobal() { return result(readGlobal); }
const void* addressOfGlobal() { return &global; }
