// What CUDA's libraries have lost.
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

constexpr std::string_view kOldSparseNames =
    "cusparse[SDCZ]csrmv cusparse[SDCZ]csrmv_mp cusparse[SDCZ]csrmm cusparse[SDCZ]csrmm2 cusparse[SDCZ]csrge[am]m "
    "cusparseXcsrge[am]mNnz cusparse[SDCZ]csr2csc cusparse[SDCZ]cs[rc]2dense cusparse[SDCZ]dense2cs[rc] "
    "cusparse[SDCZ]csrs[vm]_analysis cusparse[SDCZ]csrs[vm]_solve cusparse*SolveAnalysisInfo* cusparse[SDCZ]csrilu0 "
    "cusparse[SDCZX]csrsv2_* cusparse*Csrsv2Info csrsv2Info_t cusparse[SDCZ]gtsv cusparse[SDCZ]gtsv_nopivot "
    "cusparse[SDCZ]gtsvStridedBatch cusparse[SDCZ]axpyi cusparse[SDCZ]doti cusparse[SDCZ]gthr cusparse[SDCZ]sctr "
    "cusparse[SDCZ]csr2hyb cusparse[SDCZ]hybmv cusparse*HybMat* cusparseHybPartition_t CUSPARSE_HYB_PARTITION_* "
    "CUSPARSE_M[VM]_ALG_DEFAULT CUSPARSE_COOM[VM]_ALG* CUSPARSE_CSRM[VM]_ALG[12] CUSPARSE_CSR2CSC_ALG2";

constexpr std::string_view kOldCudnnNames =
    "cudnnGetConvolution*Algorithm cudnnConvolution*Preference_t CUDNN_CONVOLUTION_*_NO_WORKSPACE "
    "CUDNN_CONVOLUTION_*_PREFER_FASTEST CUDNN_CONVOLUTION_*_SPECIFY_WORKSPACE_LIMIT cudnnAddTensor_v3 "
    "cudnnConvolutionBackward*_v3 cudnnSetConvolution2dDescriptor_v5 cudnnSetFilter4dDescriptor_v4 "
    "cudnnSetPooling2dDescriptor_v4";

Options cudnn_version_as_text(const Situation& situation, Clues& /*clues*/) {
  const auto reads_old_place = [](const Path& file) {
    const std::string text = read_text(file);
    return contains(text, "CUDNN_MAJOR") && contains(text, "cudnn.h") && !contains(text, "cudnn_version.h");
  };
  if (std::ranges::none_of(situation.project.files_ending_in({".cmake", "CMakeLists.txt"}), reads_old_place)) return {};
  return {{Remedy::add_feature("cudnn-version")}};
}

}  // namespace

Menders old_libraries_menders() {
  return {
      {.id = "old-cusparse",
       .sentence = "The source uses {}, which cuSPARSE has removed.",
       .unknown_names = kOldSparseNames,
       .missing_symbols = kOldSparseNames,
       .remedy = Remedy::add_feature("cusparse-names")},
      {.id = "old-cudnn",
       .sentence = "The source uses {}, which cuDNN has removed.",
       .unknown_names = kOldCudnnNames,
       .missing_symbols = kOldCudnnNames,
       .remedy = Remedy::add_feature("cudnn-names")},
      {.id = "old-cudnn-rnn",
       .sentence = "The source uses {}, of the recurrent networks that cuDNN 9 removed.",
       .unknown_names = "cudnnSetRNNDescriptor_v6 cudnnRNNForward[IT]* cudnnRNNBackwardData cudnnRNNBackwardWeights "
                        "cudnnGetRNN*Size cudnnGetRNNLinLayer*Params",
       .remedy = Remedy::by_hand("Install cuDNN 8, which exists for CUDA 11 and 12, and put its folders first in "
                                 "CPATH and LIBRARY_PATH.")},
      {.id = "cudnn-version",
       .sentence = "The project looks for cuDNN's version in cudnn.h, and cuDNN 8 moved it to another header.",
       .lines = {"CMake Error*cuDNN", "CMake Error*CUDNN", "CMake Error*CuDNN", "CMake Error*cudnn"},
       .is_last_resort = true,
       .options = cudnn_version_as_text},
      {.id = "old-libraries",
       .sentence = "The project links {}, which CUDA has split up or removed.",
       .missing_files = "libnppi.so libnppi_static.a libnppicom.so libcublas_device.so",
       .remedy = Remedy::add_feature("old-libraries")},
      {.id = "cublas-in-kernels",
       .sentence = "A kernel calls cuBLAS, which no toolkit allows since CUDA 10.",
       .lines = {"error: identifier 'cublas*' is undefined in device code"},
       .remedy = Remedy::by_hand("Move those calls to the host, or use CUDA 9.2 with a GPU up to 7.0.")}};
}

}  // namespace shim
