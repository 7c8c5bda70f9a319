// PyTorch 1.11 removed this header. Only its error reports and matrix products are restored.
#pragma once
#pragma GCC system_header

#if __has_include_next(<TH/TH.h>)
#include_next <TH/TH.h>
#else
#include "../nvcc_shim/th_blas.h"
#include "../nvcc_shim/th_errors.h"
#endif
