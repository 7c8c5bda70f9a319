// What the runtime, the driver API and the device functions lost before CUDA 13, or have in another form.
#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

constexpr Gpu kFirstWithoutWaitingKernels = 90;

/// Whether source converts half floats, and has only integers to keep them in.
bool keeps_halves_as_bits(std::string_view code) {
  const auto names_any = [&](Names names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return !find_identifier(code, name).empty(); });
  };
  if (!contains_any(code, {"__float2half_rn", "__half2float"})) return false;
  const bool has_own_half = contains_any(code, {"short half;", "16_t half;", "struct half", "class half"});
  const bool has_half_type =
      names_any({"__half", "__half2", "nv_half", "__nv_half", "half_t", "Half", "__float2half", "__half_as_ushort",
                 "__half_as_short", "__ushort_as_half", "__short_as_half"}) ||
      (!has_own_half && names_any({"half", "half2"}));
  return !has_half_type && names_any({"short", "ushort", "uint16_t", "ushort2", "ushort4"});
}

/// Such source also builds if something includes cuda_fp16.h, and then computes with the wrong numbers.
std::optional<Clue> converts_bits_as_values(const Situation& situation, const Product& product) {
  if (product.sources.size() != 1 || product.binary.code.targets.empty()) return std::nullopt;
  if (situation.context.policy().features.for_files(product.sources).has("half-bits")) return std::nullopt;
  if (situation.tool == nullptr && product.origin && product.origin->was_examined) return std::nullopt;
  // An extension gets its half floats from templates of PyTorch, without naming their type.
  if (!keeps_halves_as_bits(product.source_text()) || situation.uses_pytorch()) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(), product.sources.front()};
}

/// The feature would change the meaning of newer source, so it is always limited to files.
Options half_bits(const Situation& situation, Clues& clues) {
  Paths sources = situation.tool != nullptr ? situation.tool->call().sources : Paths();
  if (situation.tool == nullptr) {
    // Newer source gets those errors too, and only its text tells the two apart.
    std::erase_if(clues, [](const Clue& clue) { return clue.kind == Clue::Kind::text; });
    for (const Clue& clue : clues) sources.push_back(absolute_path(before(clue.line, "(")));
  } else {
    std::erase_if(sources, [&](const Path& source) {
      return !keeps_halves_as_bits(own_source_text({source}, situation.tool->call().include_dirs));
    });
  }
  Remedies remedies;
  for (const Path& source : sources) {
    append_once(remedies, Remedy::add_feature(limited_to_file("half-bits", source, situation.project.directory())));
  }
  return remedies.empty() ? Options() : Options{remedies};
}

bool is_device_function_of(const Toolkit& toolkit, const std::string& name) {
  const std::string headers = "{sm_*,device_atomic_functions.h,cuda_fp16.h,cuda_bf16.h,crt/*_functions.h}";
  return std::ranges::any_of(glob(fmt::format("{}/{}", escape_pattern(toolkit.include_dir.native()), headers)),
                             [&](const Path& header) { return !find_identifier(read_source(header), name).empty(); });
}

Options own_function(const Situation& situation, Clues& clues) {
  Clue& clue = clues.front();
  const std::string name(before(before(after(clue.line, "function \""), "\""), "("));
  const bool is_identifier = !name.empty() && std::ranges::all_of(name, is_identifier_character);
  if (!is_identifier || name == "operator") return {};
  if (!situation.toolkit || !is_device_function_of(*situation.toolkit, name)) return {};
  clue.name = name;
  Remedies remedies = for_these_sources("own-function:" + name, situation);
  // The toolkit's definition has to be read before the name changes its meaning.
  if (contains_any(clue.line, {"bf16", "bfloat16"})) {
    append(remedies, for_these_sources("include:cuda_bf16.h", situation));
  } else if (contains_any(clue.line, {"fp16", "half"}) || name.starts_with("__h")) {
    append(remedies, for_these_sources("include:cuda_fp16.h", situation));
  }
  return {remedies};
}

Options own_half(const Situation& situation, Clues& /*clues*/) { return {for_these_sources("own-half", situation)}; }

Options old_pointer_attributes(const Situation& situation, Clues& /*clues*/) {
  return {for_these_sources("pointer-attributes", situation)};
}

Options old_driver_signatures(const Situation& situation, Clues& clues) {
  const auto is_of_11 = [](const Clue& clue) {
    return contains_any(clue.name, {"Instantiate", "ExecUpdate", "GetProcAddress"});
  };
  if (std::ranges::any_of(clues, is_of_11)) return {for_these_sources("driver-api-11", situation)};
  if (!may_be_at_least(kFirstWithRemovals, situation)) return {};
  return {for_these_sources("driver-api-12", situation), {toolkit_before(kFirstWithRemovals, situation)}};
}

Options waiting_kernels(const Situation& situation, Clues& /*clues*/) {
  const auto is_too_new = [](Gpu gpu) { return gpu >= kFirstWithoutWaitingKernels; };
  if (std::ranges::none_of(situation.needs.hardware.gpus, is_too_new)) {
    return {{Remedy::add_feature("waiting-kernels")}};
  }
  return {
      {Remedy::by_hand("GPUs from 9.0 on cannot do that, with any toolkit. Use an older GPU, or move the work that "
                       "follows the wait into a kernel that is launched into cudaStreamTailLaunch.")}};
}

/// Programs with child kernels set this limit as a matter of course, and stop when that fails.
std::optional<Clue> sets_sync_depth(const Situation& situation, const Product& product) {
  constexpr std::string_view kLimit = "cudaLimitDevRuntimeSyncDepth";
  if (situation.is_on("old-names") || situation.version() < kFirstWithoutTextureReferences) return std::nullopt;
  if (situation.tool == nullptr && product.origin && product.origin->was_examined) return std::nullopt;
  if (!product.binary.is_loaded() && !has(product.binary.undefined_symbols, "cudaDeviceSetLimit")) return std::nullopt;
  const std::string& code = product.source_text();
  for (const size_t at : find_identifier(code, "cudaDeviceSetLimit")) {
    if (contains(before(std::string_view(code).substr(at), ","), kLimit)) {
      return Clue{Clue::Kind::fact, product.name(), fmt::format("cudaDeviceSetLimit({}, ...)", kLimit)};
    }
  }
  return std::nullopt;
}

}  // namespace

Menders old_runtime_menders() {
  return {{.id = "old-names",
           .sentence = "The source uses a name or header that CUDA dropped before release 13.",
           .lines = {"__CUDACC_VER__ is no longer supported", "error: too many arguments*cudaGraphInstantiate",
                     "error: too many arguments*cudaGraphExecUpdate"},
           .unknown_names = "syncthreads cudaDevicePropDontCare cudaConfigureCall cudaSetupArgument cudaLaunch "
                            "cudaDevAttrCooperativeMultiDeviceLaunch CU_TARGET_COMPUTE_[12][0-3] "
                            "CU_COMPUTEMODE_EXCLUSIVE CU_DEVICE_ATTRIBUTE_CAN_USE_*STREAM_*",
           .missing_files = "sm_1[123]_*_functions.h math_functions.hpp math_functions_dbl_ptx* device_*functions.hpp "
                            "device_functions_decls.h *_indirect_functions.hpp",
           .remedy = Remedy::add_feature("old-names")},
          {.id = "pointer-attributes",
           .sentence = "The source reads {}, which CUDA 11 removed.",
           .unknown_names = "cudaPointerAttributes::memoryType cudaPointerAttributes::isManaged",
           .options = old_pointer_attributes},
          {.id = "half-bits",
           .sentence = "The source keeps half floats as bits in integers, as CUDA 7.5 did.",
           // Thrust and cuBLAS bring in cuda_fp16.h.
           .lines = {"error: type 'half' has already been defined", "error: invalid redeclaration of type name 'half'",
                     "error: more than one conversion function from '__half'"},
           .unknown_names = "__float2half_rn __half2float",
           .examine = converts_bits_as_values,
           .options = half_bits},
          {.id = "own-half",
           .sentence = "The project or one of its libraries has a type called half, and so has the toolkit now.",
           .lines = {"error: class 'half' has already been defined", "error: invalid redeclaration of type name 'half'",
                     "error: type 'half' has already been defined"},
           .causes_other_errors = true,
           .options = own_half},
          {.id = "own-function",
           .sentence = "The source defines {}, which the toolkit now has too.",
           .lines = {"error: function * has already been defined"},
           .options = own_function},
          {.id = "old-driver-signature",
           .sentence = "The source calls a function of the driver with the arguments of an earlier release.",
           // nvcc's front end names the function only in the source line that it quotes, where macros have renamed it.
           .lines = {"error*CUmemLocation", "error*CUgraphEdgeData", "cuMemAdvise_v2", "cuMemPrefetchAsync_v2",
                     "cuMemcpy*BatchAsync_v2", "cuGraph*Depend*_v2", "cuGraphGetEdges_v2", "cuGraphAddNode_v2",
                     "cuStreamGetCaptureInfo_v3", "cuStreamUpdateCaptureDependencies_v2", "cuGraphInstantiateWithFlags",
                     "cuGraphExecUpdate_v2", "cuGetProcAddress_v2"},
           .options = old_driver_signatures},
          {.id = "sync-depth",
           .sentence = "The source of {} sets how deep kernels may wait for their children, which fails since CUDA 12.",
           .examine = sets_sync_depth,
           .remedy = Remedy::add_feature("old-names")},
          {.id = "waiting-kernels",
           .sentence = "A kernel waits for its children with cudaDeviceSynchronize, which CUDA 12 took from dynamic "
                       "parallelism.",
           .lines = {"error: calling a __host__ function('cudaDeviceSynchronize')",
                     "error: identifier 'cudaDeviceSynchronize' is undefined in device code"},
           .options = waiting_kernels}};
}

}  // namespace shim
