#include "nvcc_shim/driver/cmake_probes.hpp"

#include <unistd.h>

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

bool has_input(const Plan& plan, Id kind, Names names) {
  const CommandLine* line = plan.line.get();
  return line != nullptr &&
         std::ranges::any_of(line->all(kind), [&](size_t i) { return is_one_of(base_name((*line)[i].word), names); });
}

/// `nvcc -v __cmake_determine_cuda`, from whose first TOP= line CMake takes the toolkit's root.
bool is_root_probe(const Plan& plan) {
  const auto arguments = plan.call.arguments;
  return arguments.size() < 16 && has(arguments, std::string_view("__cmake_determine_cuda"));
}

/// Nothing if there is nowhere to keep one. CMake then gets the real toolkit, and only FindCUDA bypasses the shim.
std::optional<Path> cmake_view(const Context& context, const Toolkit& toolkit) {
  if (!context.installation().view.empty()) return context.installation().view;
  try {
    return ensure_view(toolkit, context.installation(), context.wants_legacy_view(toolkit));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_cmake_probe(const Plan& plan) {
  return is_root_probe(plan) || has_input(plan, Id::cuda_source, {"CMakeCUDACompilerId.cu", "CMakeCUDACompilerABI.cu"});
}

void lead_cmake_to_view(const Context& context, const Plan& plan) {
  const Toolkit& toolkit = plan.choice.toolkit;
  const bool needs_libraries = toolkit.layout == Toolkit::Layout::pip && is_cmake_probe(plan);
  const auto view = needs_libraries || is_root_probe(plan) ? cmake_view(context, toolkit) : std::nullopt;
  if (!view) return;
  // FindCUDA would otherwise call TOP/bin/nvcc of the real toolkit from then on.
  if (is_root_probe(plan)) write_all(STDERR_FILENO, fmt::format("#$ TOP={}\n", *view));
  // CMake links with g++ and the directories that nvcc.profile adds to this variable. pip's have no libcudart.so.
  if (needs_libraries) set_variables({{"LIBRARIES", fmt::format("\"-L{}/lib64\" {}", *view, env("LIBRARIES"))}});
}

bool needs_masked_architectures(const Plan& plan) {
  if (!has_input(plan, Id::cuda_source, {"CMakeCUDACompilerId.cu"})) return false;
  if (std::ranges::none_of(plan.changes, [](const Change& change) { return change.rule == "architectures"; })) {
    return false;
  }
  // CMake's own -gencode follows --keep-dir. Without one, the same text gives it the default architecture.
  bool asked = false;
  for (const std::string_view word : plan.call.arguments) {
    if (word == "--keep-dir") asked = false;
    if (starts_with_any(word, {"-gencode", "--generate-code"})) asked = true;
  }
  return asked;
}

int run_with_masked_architectures(const Plan& plan) {
  const Outcome outcome = capture({plan.command(), plan.variables, "", std::chrono::hours(24), false});
  write_all(STDERR_FILENO, replace_all_copy(outcome.output, "-arch compute_", "-arch=compute_"));
  return exit_like(outcome);
}

}  // namespace shim
