// The helpers that came with NVIDIA's sample programs. A copy that the project has is looked for first.
#include "nvcc_shim/mend/menders.hpp"

namespace shim {

Menders samples_helpers_menders() {
  return {
      {.id = "missing-samples",
       .sentence = "{} belongs to NVIDIA's sample programs, which no toolkit includes any more.",
       .missing_files = "helper_cuda.h helper_functions.h helper_image.h helper_math.h helper_string.h helper_timer.h "
                        "cutil.h cutil_inline.h cutil_inline_runtime.h cutil_math.h libcutil.so libcutil_x86_64.so "
                        "libshrutil.so libshrutil_x86_64.so",
       .remedy = Remedy::add_feature("samples-helpers")},
      {.id = "other-samples-header",
       .sentence = "{} belongs to NVIDIA's sample programs, and is not among the helpers that the shim can supply.",
       .missing_files = "helper_cuda_*.h helper_gl.h helper_cusolver.h nvrtc_helper.h cutil_*.h shrUtils.h shrQATest.h",
       .remedy = Remedy::by_hand("Fetch NVIDIA's cuda-samples (for cutil and shrUtils, the SDK of CUDA 4.2), and add "
                                 "its folder of common headers to CPATH.")}};
}

}  // namespace shim
