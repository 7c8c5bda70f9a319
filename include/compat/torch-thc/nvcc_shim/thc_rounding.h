// THC's division that rounds up.
#pragma once

#include <c10/macros/Macros.h>

template <class T>
C10_HOST_DEVICE inline T THCCeilDiv(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
C10_HOST_DEVICE inline T THCRoundUp(T value, T multiple) {
  return THCCeilDiv(value, multiple) * multiple;
}
