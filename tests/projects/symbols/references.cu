// A texture and a surface found by name. Prints "ok" on a GPU.
#include <stdio.h>

texture<float> table;
namespace image {
surface<void, 2> canvas;
}

int main() {
  const textureReference* foundTexture = 0;
  const surfaceReference* foundSurface = 0;
  cudaGetTextureReference(&foundTexture, "table");
  cudaGetSurfaceReference(&foundSurface, "image::canvas");
  const bool ok = foundTexture == &table && foundSurface == &image::canvas;
  puts(ok ? "ok" : "wrong");
  return !ok;
}
