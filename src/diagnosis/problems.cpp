#include "nvcc_shim/diagnosis/problems.hpp"

#include "nvcc_shim/diagnosis/log/pattern.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"

namespace shim {
namespace {

// NOLINTBEGIN(readability-function-size): these are tables.

std::vector<Problem> problems_of_the_set_up() {
  return {
      {.id = "empty-submodule",
       .sentence = "A git submodule of the project has not been fetched.",
       .lines = {"does not contain a CMakeLists.txt file", "No rule to make target", "No targets specified and no make",
                 "Cannot find source file", "missing and no known rule to make it"},
       .missing_files = "*",
       .options = remedies::empty_submodule},
      {.id = "killed-compiler",
       .sentence = "A compiler was killed, most likely because the machine ran out of memory.",
       .lines = {"^Killed$", "Killed signal terminated program", "died due to signal 9", "] Error 137$",
                 "FAILED: [code=137]", "unable to execute command: Killed", "cc1plus: out of memory",
                 "Catastrophic error: out of memory", "virtual memory exhausted"},
       .options = remedies::fewer_jobs},
      {.id = "bypassed-shim",
       .sentence = "The build seems to call an nvcc directly. If it did use the shim, the error is the project's own.",
       .lines = {"nvcc fatal *Unsupported gpu architecture", "nvcc fatal *is not defined for option",
                 "nvcc fatal *Unknown option '-", "nvcc fatal *Option '--generate-code",
                 "nvcc fatal *Unknown arch name", "nvcc fatal *redefinition of argument",
                 "nvcc fatal *A single input file is required", "nvcc fatal *t know what to do with",
                 "nvcc fatal *expected a number", "/bin/nvcc: No such file", "/bin/nvcc: not found",
                 "/bin/nvcc: Command not found", "No such file or directory: '*/bin/nvcc",
                 "/bin/nvcc is not a full path to an existing compiler"},
       .options = remedies::through_shim},
      {.id = "no-nvcc",
       .sentence = "The build found no nvcc.",
       .lines = {" nvcc: not found", " nvcc: command not found", " nvcc: Command not found", " nvcc: No such file",
                 "No CMAKE_CUDA_COMPILER could be found", "CUDA_HOME environment variable is not set",
                 "Failed to find nvcc", "Specify CUDA_TOOLKIT_ROOT_DIR", "no CUDA toolkit was found"},
       .options = remedies::no_nvcc},
      {.id = "host-compiler",
       .sentence = "The host compiler, which nvcc uses for the CPU code, is missing or too new for the toolkit.",
       .lines = {"unsupported GNU version", "unsupported clang version",
                 "Failed to preprocess host compiler properties", "cannot execute 'cc1plus",
                 "error trying to exec 'cc1plus"},
       .options = remedies::host_compiler},
      {.id = "gcc-11",
       .sentence = "CUDA before 11.6 cannot read the <functional> of gcc 11.",
       .lines = {"std_function.h*parameter packs not expanded"},
       .causes_other_errors = true,
       .options = remedies::gcc_11},
      {.id = "new-glibc",
       .sentence = "The toolkit's math headers clash with those of this system's C library.",
       .lines = {"exception specification is incompatible*cospi", "exception specification is incompatible*sinpi",
                 "exception specification is incompatible*rsqrt"},
       .options = remedies::new_glibc},
      {.id = "cmake-no-gpu",
       .sentence = "CMake cannot resolve the architecture \"native\", because it sees no GPU.",
       .lines = {"is set to 'native', but no"},
       .options = remedies::cmake_native},
      {.id = "driver-library",
       .sentence = "The link needs {}, which comes with NVIDIA's driver. The toolkit's stub can stand in for it.",
       .missing_files = "libcuda.so libnvidia-ml.so",
       .options = remedies::driver_library},
      {.id = "no-lto-library",
       .sentence = "Device LTO (-dlto) needs nvvm/lib64/libnvvm.so, which pip's and Debian's toolkits keep elsewhere.",
       .lines = {"elfLink linker library load error"},
       .options = remedies::lto_library},
      {.id = "sccache-architectures",
       .sentence = "sccache cannot build several kinds of machine code from one virtual architecture.",
       .lines = {"fatbinary fatal*Could not open input file '*.cubin'"},
       .options = remedies::sccache_architectures},
      {.id = "mixed-runtimes",
       .sentence =
           "The compiler, the headers and the runtime come from different toolkits, or the runtime is not linked.",
       .lines = {"error*__cudaLaunch", "may conflict with libcudart", "nvlink *Uncompress failed",
                 "nvlink *newer than toolkit", "CUDA toolkit headers are incompatible"},
       .missing_symbols = "__cuda* cudaGetDeviceProperties_v2*",
       .options = remedies::through_shim}};
}

std::vector<Problem> problems_of_pytorch() {
  return {{.id = "torch-mismatch",
           .sentence = "PyTorch takes only a toolkit of its own CUDA major version.",
           .lines = {"mismatches the version that was used to compile"},
           .options = remedies::torch_toolkit},
          {.id = "torch-no-gpu",
           .sentence = "PyTorch sees no GPU, and has no list of architectures to build for.",
           .lines = {"arch_list[-1] += '+PTX'"},
           .options = remedies::torch_architectures},
          {.id = "torch-unknown-arch",
           .sentence = "This PyTorch does not know one of the architectures that it is asked to build for.",
           .lines = {"Unknown CUDA arch (*) or GPU not supported"},
           .options = remedies::torch_architectures},
          {.id = "torch-host-compiler",
           .sentence = "PyTorch refuses this C++ compiler as too new for the toolkit.",
           .lines = {"greater than the maximum required version by CUDA"},
           .options = remedies::torch_host_compiler},
          {.id = "torch-isolation",
           .sentence = "The build imports PyTorch, and the Python that runs it has none.",
           .lines = {"No module named 'torch'$"},
           .options = remedies::torch_isolation},
          {.id = "torch-standard",
           .sentence = "The project asks for an older C++ standard than PyTorch's headers need.",
           .lines = {"You need C++* to compile PyTorch", "C++* or later compatible compiler is required"},
           .causes_other_errors = true,
           .options = remedies::torch_standard},
          {.id = "torch-removed-name",
           .sentence = "The extension uses {}, which PyTorch has removed.",
           .lines = {"error*DeprecatedTypeProperties*ScalarType"},
           .unknown_names = "*",
           .missing_files = "TH/* THC/*",
           .options = remedies::torch_restored_name},
          {.id = "torch-thc",
           .sentence = "The extension uses {}, a part of PyTorch's old TH library that nothing can stand in for.",
           .unknown_names = "THC[A-Z][a-z]* THCuda* TH*Tensor*",
           .missing_files = "TH/* THC/* TH.h THC.h",
           .remedy = Remedy::by_hand("The project needs PyTorch 1.10 or older, or a port of those parts to ATen.")},
          {.id = "torch-ffi",
           .sentence = "The extension is built with torch.utils.ffi, which PyTorch 1.0 removed.",
           .lines = {"torch.utils.ffi is deprecated", "No module named 'torch.utils.ffi"},
           .remedy = Remedy::by_hand("The project needs PyTorch 0.4, or a port to torch.utils.cpp_extension.")}};
}

std::vector<Problem> problems_of_old_source() {
  return {
      {.id = "texture-references",
       .sentence = "The source uses texture or surface references, which CUDA 12 removed.",
       .lines = {"error: texture is not a template", "error: surface is not a template",
                 "error: 'texture' does not name a type", "error: no template named 'texture'$"},
       .unknown_names = "textureReference surfaceReference cudaBindTexture* cudaUnbindTexture cudaBindSurfaceToArray "
                        "cudaGetTextureReference cudaGetSurfaceReference cudaGetTextureAlignmentOffset",
       .missing_files = "texture_fetch_functions.h cuda_texture_types.h cuda_surface_types.h",
       .options = remedies::texture_references},
      {.id = "old-shuffles",
       .sentence = "The source uses warp shuffles or votes without _sync, which need the lock-step warps of old GPUs.",
       .lines = {"without '.sync' is not supported"},
       .unknown_names = "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all",
       .options = remedies::old_warps},
      {.id = "old-intrinsics",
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
       .options = remedies::legacy},
      {.id = "removed-field",
       .sentence = "The source reads {}, which CUDA 13 removed.",
       .unknown_names = "cudaDeviceProp::clockRate cudaDeviceProp::memoryClockRate cudaDeviceProp::computeMode "
                        "cudaDeviceProp::deviceOverlap cudaDeviceProp::kernelExecTimeoutEnabled "
                        "cudaDeviceProp::maxTexture1DLinear cudaDeviceProp::singleToDoublePrecisionPerfRatio "
                        "cudaDeviceProp::cooperativeMultiDeviceLaunch",
       .options = remedies::legacy},
      {.id = "removed-status",
       .sentence = "The source names {}, which CUDA 13 removed.",
       .unknown_names = "CUFFT_INCOMPLETE_PARAMETER_LIST CUFFT_PARSE_ERROR CUFFT_LICENSE_ERROR",
       .options = remedies::legacy},
      {.id = "multi-device-launch",
       .sentence = "The source uses cooperative launches across devices, which CUDA 13 removed.",
       .unknown_names = "cudaLaunchCooperativeKernelMultiDevice cudaLaunchParams",
       .missing_symbols = "cudaLaunchCooperativeKernelMultiDevice",
       .options = remedies::before_cuda_13},
      {.id = "cxx-runtime",
       .sentence = "Objects of CUDA 13 need the C++ library, but the project links with a C compiler.",
       .missing_symbols = "__cxa_guard_* __gxx_personality*",
       .options = remedies::legacy},
      {.id = "template-stub",
       .sentence = "CUDA 13 hides a kernel from other files and libraries, which the project relies on.",
       .lines = {"hidden symbol '_Z*t defined"},
       .options = remedies::legacy},
      {.id = "old-standard",
       .sentence = "The toolkit's Thrust, CUB or libcu++ needs a later C++ standard than the project asks for.",
       .lines = {"error*requires at least C++"},
       .causes_other_errors = true,
       .options = remedies::old_standard},
      {.id = "old-nvtx",
       .sentence = "The project uses {}, of the first NVTX, which newer toolkits dropped.",
       .missing_files = "nvToolsExt*.h libnvToolsExt.so libnvtoolsext.so",
       .options = remedies::old_nvtx},
      {.id = "driver-typedefs",
       .sentence = "The source uses {}, which CUDA 13 has only with a version in its name.",
       .unknown_names = "PFN_cu*",
       .options = remedies::driver_typedefs},
      {.id = "restored-library-name",
       .sentence = "The source uses {}, which Thrust or CUB has removed.",
       .unknown_names = "thrust::* cub::* CUB_*",
       .missing_files = "thrust/* cub/*",
       .options = remedies::restored_library_name},
      {.id = "missing-include",
       .sentence = "The source uses {} without the #include that older compilers supplied by accident.",
       .unknown_names = "*",
       .options = remedies::missing_include},
      {.id = "moved-headers",
       .sentence = "CUDA 13 moved Thrust, CUB and libcu++ to include/cccl, where g++ does not look.",
       .missing_files = "thrust/* cub/* cuda/*",
       .options = remedies::moved_headers},
      {.id = "removed-library-name",
       .sentence = "The source uses a name that this toolkit's libraries lack. An old project's was probably removed.",
       .lines = {"error*CUmemLocation", "error*CUgraphEdgeData"},
       .unknown_names = "thrust::* cub::* cusparse[A-Z]* cusolver[A-Z]* npp[is][A-Z]* csr*Info_t CUSPARSE_*",
       .missing_files = "thrust/*.h cub/*.cuh",
       .options = remedies::removed_library_name}};
}

std::vector<Problem> problems_of_stricter_tools() {
  return {{.id = "specific-arch",
           .sentence = "The source needs an `a` or `f` target, and -arch also builds the plain one beside it.",
           .lines = {"ptxas*'wgmma*not supported on .target 'sm_90'$", "ptxas*'setmaxnreg*not supported on .target",
                     "ptxas*'tcgen05*not supported on .target", "ptxas*block scale*not supported on .target"},
           .remedy = Remedy::add_feature("specific-arch")},
          {.id = "host-intrinsics",
           .sentence = "nvcc cannot read some of this gcc's headers for processor instructions.",
           .lines = {"intrin.h(*): error"},
           .remedy = Remedy::add_feature("host-intrinsics")},
          {.id = "old-c",
           .sentence = "The C source does what older compilers allowed.",
           .lines = {"error:*[-Wimplicit-function-declaration]", "error:*[-Wimplicit-int]", "error:*[-Wint-conversion]",
                     "error:*[-Wincompatible-pointer-types]", "error:*[-Wreturn-mismatch]",
                     "(.bss*): multiple definition of"},
           .remedy = Remedy::add_feature("old-c")},
          {.id = "deprecations",
           .sentence = "The project turns warnings into errors, and the toolkit has new warnings about old names.",
           .lines = {"error #1444-D", "error #1215-D", "error: *was declared deprecated",
                     "[-Werror=deprecated-declarations]", "[-Werror,-Wdeprecated-declarations]"},
           .remedy = Remedy::add_feature("deprecations")},
          {.id = "not-position-independent",
           .sentence = "The link needs objects that were compiled with -fPIC.",
           .lines = {"relocation *recompile with -fPIC", "relocation *recompile with -fPIE"},
           .remedy = Remedy::add_feature("pic")}};
}

std::vector<Problem> problems_of_files_and_programs() {
  return {
      {.id = "missing-library",
       .sentence = "{}, which belongs to CUDA, was not found.",
       .missing_files = "*",
       .options = remedies::missing_library},
      {.id = "missing-samples",
       .sentence = "{} belongs to NVIDIA's sample programs, which no toolkit includes any more.",
       .missing_files = "helper_cuda.h helper_functions.h helper_math.h helper_timer.h helper_string.h cutil.h "
                        "cutil_*.h libcutil*.so",
       .remedy = Remedy::by_hand("Fetch NVIDIA's cuda-samples (for cutil, the SDK of CUDA 4.2), and add its folder of "
                                 "common headers to CPATH.")},
      {.id = "missing-dependency",
       .sentence = "{} was not found. It is not part of CUDA.",
       .missing_files = "*",
       .options = remedies::other_dependency},
      {.id = "no-kernel-image",
       .sentence = "The program holds no code for this GPU.",
       .lines = {"no kernel image is available", "rror*cudaErrorNoKernelImageForDevice",
                 "failed*cudaErrorNoKernelImageForDevice", "invalid device function", "invalid device symbol",
                 "named symbol not found"},
       .options = remedies::code_for_gpu},
      {.id = "unsupported-ptx",
       .sentence = "The program has no machine code for this GPU, and the driver is too old to make it from PTX.",
       .lines = {"PTX was compiled with an unsupported toolchain", "nsupported PTX version",
                 "cudaErrorUnsupportedPtxVersion"},
       .options = remedies::code_for_gpu},
      {.id = "old-driver",
       .sentence = "NVIDIA's driver is missing, or older than the toolkit's major version.",
       .lines = {"driver version is insufficient", "Found no NVIDIA driver on your system"},
       .options = remedies::old_driver},
      {.id = "shim-error",
       .sentence = "The shim itself stopped the build.",
       .lines = {"nvcc-shim: error: "},
       .options = remedies::shim_error}};
}

// NOLINTEND(readability-function-size)

}  // namespace

bool Problem::matches(const Clue& clue) const {
  switch (clue.kind) {
    case Clue::Kind::text:
      return has(lines, clue.name);
    case Clue::Kind::unknown_name:
      return matches_name(unknown_names, clue.name);
    case Clue::Kind::missing_file:
      return matches_name(missing_files, clue.name);
    case Clue::Kind::missing_symbol:
      return matches_name(missing_symbols, clue.name);
  }
  return false;
}

const std::vector<Problem>& all_problems() {
  static const std::vector<Problem> table = [] {
    std::vector<Problem> rows = problems_of_the_set_up();
    append(rows, problems_of_pytorch());
    append(rows, problems_of_old_source());
    append(rows, problems_of_stricter_tools());
    append(rows, problems_of_files_and_programs());
    return rows;
  }();
  return table;
}

}  // namespace shim
