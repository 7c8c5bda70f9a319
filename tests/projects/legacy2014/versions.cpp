#include <cuda_runtime.h>
#include <thrust/version.h>

#include "app.h"

int thrust_version(void) { return THRUST_VERSION; }

int clock_megahertz(const cudaDeviceProp* prop) {
  int clockRate = prop->clockRate;
  return clockRate / 1000;
}
