#include <dlfcn.h>
#include <stdio.h>

#include "textures.cuh"

extern "C" int bindFromC(const textureReference* reference, const float* address);
int bindFromCxx(const void* symbol, const float* address);
void bindPart();
float partsOwn();
float partsGlobal();
const void* addressOfGlobal();

// With separate compilation this is part.cu's texture. Without, it is this file's own.
extern texture<float> global;
__global__ void readExtern(float* out) { *out = tex1Dfetch(global, 0); }

static void usePlugin(float value) {
  void* plugin = dlopen("libplugin.so", RTLD_NOW);
  const textureReference* (*pluginsTexture)() = (const textureReference* (*)())dlsym(plugin, "pluginsTexture");
  float (*pluginsValue)() = (float (*)())dlsym(plugin, "pluginsValue");
  printf("bind the library's: %d\n", bindFromC(pluginsTexture(), filledWith(value)));
  printf("the library's: %g\n", pluginsValue());
  // CUDA 11 would go on reading the texture of the unloaded library.
  if (CUDART_VERSION < 12000) cudaUnbindTexture(pluginsTexture());
  dlclose(plugin);
}

int main() {
  cudaBindTexture(0, perFile, filledWith(1));
  bindPart();
  printf("bind the extern: %d\n", cudaBindTexture(0, global, filledWith(4)));
  printf("bind from C++: %d\n", bindFromCxx(addressOfGlobal(), filledWith(5)));
  printf("the extern: %g\n", result(readExtern));
  printf("the global: %g\n", partsGlobal());
  usePlugin(6);
  printf("main's: %g\n", result(readPerFile));
  usePlugin(7);
  printf("part's: %g\n", partsOwn());
  printf("last error: %d\n", cudaGetLastError());
}
