#include "textures.cuh"

extern "C" const textureReference* pluginsTexture() { return &perFile; }
extern "C" float pluginsValue() { return result(readPerFile); }
