// What CUDA 12 and 13 took from the runtime, the driver API and the device functions.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options legacy(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithRemovals, situation)) return {{Remedy::use_shim()}};
  return {{Remedy::change_setting("legacy", "true")}, {toolkit_before(kFirstWithRemovals, situation)}};
}

Options cxx_runtime(const Situation& situation, Clues& clues) {
  Options options;
  if (situation.tool != nullptr) options.push_back(for_this_output("link:stdc++", situation));
  append(options, legacy(situation, clues));
  return options;
}

Options before_cuda_13(const Situation& situation, Clues& /*clues*/) {
  return {{toolkit_before(kFirstWithRemovals, situation)}};
}

Options old_nvtx(const Situation& situation, Clues& clues) {
  if (!situation.toolkit || situation.provides(clues.front().name)) return {};
  Remedies remedies{Remedy::add_feature("nvtx")};
  if (!situation.provides("nvtx3/nvToolsExt.h")) remedies.push_back(Remedy::add_library("nvtx", situation.version()));
  // CMake 4 has no target for it with a newer toolkit, whatever files there are.
  return {remedies, {situation.toolkit_between({}, kLastWithOldNvtx)}};
}

Options driver_typedefs(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithRemovals, situation)) return {};
  return {{Remedy::add_feature("driver-typedefs")}};
}

}  // namespace

Menders cuda_removals_menders() {
  return {{.id = "old-intrinsics",
           .sentence = "The source calls {}, which CUDA 12 has only under another name.",
           .unknown_names = "saturate mulhi mul64hi mul24 umul24 float_as_int int_as_float float_as_uint uint_as_float "
                            "float2int float2uint int2float uint2float",
           .remedy = Remedy::add_feature("old-intrinsics")},
          {.id = "removed-function",
           .sentence = "The source calls a function that CUDA 13 removed or changed.",
           // nvcc's front end names cuCtxCreate only in the source line that it quotes.
           .lines = {"no suitable constructor*cudaMemLocation", "convert*cudaMemLocation", "expected*cudaMemLocation",
                     "error*argument*cudaMemPrefetchAsync", "error*argument*cudaMemAdvise",
                     "error*matching function*cudaMemPrefetchAsync", "error*matching function*cudaMemAdvise",
                     "error*cudaGraphEdgeData", "too few arguments*cuCtxCreate_v4", "cuCtxCreate_v4("},
           .unknown_names = "cudaThreadSynchronize cudaThreadExit cudaThread[GS]etLimit cudaThread[GS]etCacheConfig "
                            "cudaSetDoubleFor*",
           .missing_symbols = "cudaThreadSynchronize cudaThreadExit cudaThread[GS]et* cudaSetDoubleFor*",
           .options = legacy},
          {.id = "removed-field",
           .sentence = "The source reads {}, which CUDA 13 removed.",
           .unknown_names = "cudaDeviceProp::clockRate cudaDeviceProp::memoryClockRate cudaDeviceProp::computeMode "
                            "cudaDeviceProp::deviceOverlap cudaDeviceProp::kernelExecTimeoutEnabled "
                            "cudaDeviceProp::maxTexture1DLinear cudaDeviceProp::singleToDoublePrecisionPerfRatio "
                            "cudaDeviceProp::cooperativeMultiDeviceLaunch",
           .options = legacy},
          {.id = "removed-status",
           .sentence = "The source names {}, which CUDA 13 removed.",
           .unknown_names = "CUFFT_INCOMPLETE_PARAMETER_LIST CUFFT_PARSE_ERROR CUFFT_LICENSE_ERROR",
           .options = legacy},
          {.id = "multi-device-launch",
           .sentence = "The source uses cooperative launches across devices, which CUDA 13 removed.",
           .unknown_names = "cudaLaunchCooperativeKernelMultiDevice cudaLaunchParams",
           .missing_symbols = "cudaLaunchCooperativeKernelMultiDevice",
           .options = before_cuda_13},
          {.id = "cxx-runtime",
           .sentence = "Objects of CUDA 13 need the C++ library, but the project links with a C compiler.",
           .missing_symbols = "__cxa_guard_* __gxx_personality*",
           .options = cxx_runtime},
          {.id = "template-stub",
           .sentence = "CUDA 13 hides a kernel from other files and libraries, which the project relies on.",
           .lines = {"hidden symbol '_Z*t defined"},
           .options = legacy},
          {.id = "old-nvtx",
           .sentence = "The project uses {}, of the first NVTX, which newer toolkits dropped.",
           .missing_files = "nvToolsExt*.h libnvToolsExt.so libnvtoolsext.so",
           .options = old_nvtx},
          {.id = "driver-typedefs",
           .sentence = "The source uses {}, which CUDA 13 has only with a version in its name.",
           .unknown_names = "PFN_cu*",
           .options = driver_typedefs}};
}

}  // namespace shim
