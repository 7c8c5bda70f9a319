#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

constexpr Package kPackages[] = {
    {"cublas", 450, "libcublas-dev", "nvidia-cublas-cu11", "",
     "cublas_v2.h cublas.h cublas_api.h cublasLt.h cublasXt.h nvblas.h", "libcublas.so libcublasLt.so libnvblas.so"},
    {"cufft", 160, "libcufft-dev", "nvidia-cufft-cu11", "", "cufft.h cufftXt.h cufftw.h cudalibxt.h",
     "libcufft.so libcufftw.so"},
    {"curand", 45, "libcurand-dev", "nvidia-curand-cu11", "",
     "curand.h curand_kernel.h curand_normal.h curand_uniform.h curand_lognormal.h curand_poisson.h curand_discrete.h "
     "curand_globals.h curand_mtgp32.h curand_mtgp32_host.h curand_mtgp32_kernel.h curand_mtgp32dc_p_11213.h "
     "curand_philox4x32_x.h",
     "libcurand.so"},
    {"cusparse", 200, "libcusparse-dev", "nvidia-cusparse-cu11", "", "cusparse.h cusparse_v2.h", "libcusparse.so"},
    {"cusolver", 180, "libcusolver-dev", "nvidia-cusolver-cu11", "cublas cusparse",
     "cusolverDn.h cusolverSp.h cusolverRf.h cusolverMg.h cusolver_common.h cusolverSp_LOWLEVEL_PREVIEW.h",
     "libcusolver.so libcusolverMg.so"},
    {"npp", 140, "libnpp-dev", "nvidia-npp-cu11", "",
     "npp.h nppi.h npps.h nppcore.h nppdefs.h nppi_arithmetic_and_logical_operations.h nppi_color_conversion.h "
     "nppi_data_exchange_and_initialization.h nppi_filtering_functions.h nppi_geometry_transforms.h "
     "nppi_linear_transforms.h nppi_morphological_operations.h nppi_statistics_functions.h nppi_support_functions.h "
     "nppi_threshold_and_compare_operations.h",
     "libnppc.so libnppial.so libnppicc.so libnppidei.so libnppif.so libnppig.so libnppim.so libnppist.so "
     "libnppisu.so libnppitc.so libnpps.so"},
    {"nvml", 1, "cuda-nvml-dev", "", "", "nvml.h", "libnvidia-ml.so"},
    {"nvrtc", 60, "cuda-nvrtc-dev", "nvidia-cuda-nvrtc-cu11", "", "nvrtc.h", "libnvrtc.so libnvrtc-builtins.so"},
    {"nvtx", 1, "cuda-nvtx-dev", "nvidia-nvtx-cu11", "",
     "nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h nvtx3/nvToolsExtSync.h nvtx3/nvtx3.hpp "
     "nvToolsExt.h nvToolsExtCuda.h nvToolsExtCudaRt.h nvToolsExtSync.h",
     "libnvToolsExt.so"},
    // Projects of CUDA 11's time are written for cuDNN 8, and 9 removed functions.
    {"cudnn", 900, "cudnn", "nvidia-cudnn-cu11<9", "",
     "cudnn.h cudnn_version.h cudnn_backend.h cudnn_graph.h cudnn_ops.h cudnn_cnn.h cudnn_adv.h", "libcudnn.so"},
    {"nccl", 280, "nccl", "nvidia-nccl-cu11", "", "nccl.h", "libnccl.so"},
    {"nvjpeg", 4, "libnvjpeg-dev", "nvidia-nvjpeg-cu11", "", "nvjpeg.h", "libnvjpeg.so"},
    {"nvjitlink", 30, "libnvjitlink-dev", "", "", "nvJitLink.h", "libnvJitLink.so"},
    {"nvfatbin", 1, "libnvfatbin-dev", "", "", "nvFatbin.h", "libnvfatbin.so"},
    {"cufile", 2, "libcufile-dev", "", "", "cufile.h", "libcufile.so"},
    {"cupti", 10, "cuda-cupti-dev", "nvidia-cuda-cupti-cu11", "",
     "cupti.h cupti_activity.h cupti_callbacks.h cupti_events.h cupti_metrics.h cupti_profiler_target.h "
     "cupti_result.h cupti_target.h cupti_version.h nvperf_host.h nvperf_cuda_host.h nvperf_target.h",
     "libcupti.so libnvperf_host.so libnvperf_target.so"},
    {"profiler-api", 1, "cuda-profiler-api", "", "", "cuda_profiler_api.h cudaProfiler.h", ""},
    {"driver-stub", 1, "cuda-driver-dev", "", "", "", "libcuda.so"},
    {"cublas-static", 470, "libcublas-static", "", "cublas", "", "libcublas_static.a libcublasLt_static.a"},
    {"cufft-static", 310, "libcufft-static", "", "cufft", "",
     "libcufft_static.a libcufft_static_nocallback.a libcufftw_static.a"},
    {"curand-static", 45, "libcurand-static", "", "curand", "", "libcurand_static.a"},
    {"cusparse-static", 170, "libcusparse-static", "", "cusparse", "", "libcusparse_static.a"},
    {"cusolver-static", 100, "libcusolver-static", "", "cusolver cublas-static cusparse-static", "",
     "libcusolver_static.a libcusolver_lapack_static.a libcusolver_metis_static.a"},
    {"npp-static", 130, "libnpp-static", "", "npp", "",
     "libnppc_static.a libnppial_static.a libnppicc_static.a libnppidei_static.a libnppif_static.a libnppig_static.a "
     "libnppim_static.a libnppist_static.a libnppisu_static.a libnppitc_static.a libnpps_static.a"},
    {"nvrtc-static", 55, "cuda-nvrtc-static", "", "nvrtc", "", "libnvrtc_static.a libnvrtc-builtins_static.a"},
    {"nvjpeg-static", 3, "libnvjpeg-static", "", "nvjpeg", "", "libnvjpeg_static.a"},
    {"nvjitlink-static", 30, "libnvjitlink-static", "", "nvjitlink", "", "libnvJitLink_static.a"},
    {kHostCompilerPackage, 150, "gxx_impl", "", "", "", ""},
};

/// "libcublas.so" for "libcublas.so.12". Any other name stays as it is.
std::string_view without_library_version(std::string_view file) {
  const auto number = after(file, ".so.");
  if (number.empty() || number.find_first_not_of("0123456789.") != std::string_view::npos) return file;
  return file.substr(0, file.size() - number.size() - 1);
}

}  // namespace

std::span<const Package> package_table() { return kPackages; }

const Package* find_package(std::string_view name) {
  const auto* found = std::ranges::find(kPackages, name, &Package::name);
  return found == std::end(kPackages) ? nullptr : found;
}

std::optional<std::string_view> library_of_file(std::string_view file) {
  for (const Package& package : kPackages) {
    if (has(split(package.headers, " "), file)) return package.name;
    if (has(split(package.libraries, " "), without_library_version(file))) return package.name;
  }
  return std::nullopt;
}

}  // namespace shim
