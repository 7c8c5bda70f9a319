#include "nvcc_shim/views/cuda_files.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {

bool is_cuda_tool(std::string_view name) {
  return starts_with_any(name, {"cuda-gdb", "cuda-memcheck", "compute-sanitizer", "nsys", "nsight"}) ||
         is_one_of(name, {"ncu", "ptxas", "nvlink", "fatbinary", "cudafe++", "bin2c", "cuobjdump", "nvdisasm",
                          "nvprune", "nvprof", "cu++filt", "__nvcc_device_query", "crt", "tileiras", "ncu-ui", "nvvp"});
}

bool is_cuda_library(std::string_view name) {
  return starts_with_any(
      name, {"libcudart",   "libcudadevrt", "libculibos",    "libcublas",     "libcufft",         "libcurand",
             "libcusolver", "libcusparse",  "libcudnn",      "libcudss",      "libcupti",         "libcufil",
             "libcuinj",    "libcutensor",  "libnpp",        "libnvrtc",      "libnvvm",          "libnvJitLink",
             "libnvjpeg",   "libnvblas",    "libnvToolsExt", "libnvtx",       "libnvfatbin",      "libnvptxcompiler",
             "libnvperf",   "libnccl",      "libaccinj",     "libcheckpoint", "libpcsamplingutil"});
}

bool is_cuda_header(std::string_view name) {
  return !starts_with_any(name, {"curl", "curses", "cups"}) &&
         (starts_with_any(name, {"cu", "nv", "npp", "nccl", "sm_", "device_", "driver_", "host_", "vector_", "texture_",
                                 "surface_", "cooperative_groups", "generated_", "fatbinary", "fatBinary"}) ||
          is_one_of(name, {"crt", "cccl", "thrust", "builtin_types.h", "channel_descriptor.h", "common_functions.h",
                           "library_types.h", "math_constants.h", "math_functions.h", "mma.h"}));
}

bool is_part_of_runtime(std::string_view name) {
  return starts_with_any(name, {"libcudart", "libcudadevrt", "libnvvm", "cuda_runtime"}) ||
         is_one_of(name, {"crt", "cccl", "thrust", "cub", "cuda", "nv"});
}

}  // namespace shim
