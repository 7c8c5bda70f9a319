#include "nvcc_shim/launch/pytorch_variables.hpp"

#include <cstdlib>

#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr const char* kTorchArchList = "TORCH_CUDA_ARCH_LIST";

/// Holds the list that an earlier `env` or `run` set, so that it is not taken for the user's.
constexpr const char* kOurTorchArchList = "NVCC_SHIM_INTERNAL_ARCH_LIST";

/// Drivers up to 470 list a GPU but cannot say its compute capability.
bool has_gpu_of_unknown_capability(const Hardware& local) {
  const auto program = find_program("nvidia-smi");
  if (!local.driver || !program) return false;
  const Outcome listing = capture({{*program, "-L"}});
  return listing.succeeded() && listing.output.starts_with("GPU ");
}

/// nvidia-smi lists a GPU even when CUDA_VISIBLE_DEVICES hides it from programs.
bool programs_see_a_gpu(const Context& context) {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (visible != nullptr && !leading_number(visible) && !starts_with_any(visible, {"GPU-", "MIG-"})) return false;
  const Hardware& local = context.local_hardware();
  return !local.gpus.empty() || has_gpu_of_unknown_capability(local);
}

/// Nothing where PyTorch should look for itself. With no list and no GPU in sight, it raises before nvcc runs.
std::optional<std::string> torch_architectures(const Context& context, const Toolkit& toolkit) {
  if (toolkit.archs.empty() || (!context.policy().gpus_listed && programs_see_a_gpu(context))) return std::nullopt;
  Gpus gpus = context.target_hardware().gpus;
  if (gpus.empty()) gpus.push_back(fallback_targets(toolkit.archs).front().source.number);
  return gpu_names(gpus, ";") + "+PTX";
}

/// PYTORCH_NVCC is shell text, and often starts with a compiler cache, which stays.
std::string with_other_nvcc(std::string_view command, const Path& nvcc) {
  Words words = shell_split(command).words;
  const auto old_nvcc = std::ranges::find_if(words, [](const auto& word) { return base_name(word) == "nvcc"; });
  if (old_nvcc == words.end()) return shell_quote(nvcc);
  *old_nvcc = nvcc;
  return shell_join(words);
}

}  // namespace

Variables pytorch_variables(const Context& context, const Toolkit& toolkit, const Path& nvcc) {
  Variables variables;
  const std::string_view present = env(kTorchArchList);
  if (present.empty() || present == env(kOurTorchArchList)) {
    const auto list = torch_architectures(context, toolkit);
    if (list || !present.empty()) variables = {{kTorchArchList, list}, {kOurTorchArchList, list}};
  }
  if (const auto command = env("PYTORCH_NVCC"); !command.empty()) {
    variables.push_back({"PYTORCH_NVCC", with_other_nvcc(command, nvcc)});
  }
  return variables;
}

}  // namespace shim
