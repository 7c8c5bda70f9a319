#include "nvcc_shim/build/environment.hpp"

#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"
#include "nvcc_shim/views/view_layout.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// The entries of a search path. An empty one means the working directory, and so does not go.
Words entries_of(const char* name) {
  const std::string_view list = env(name);
  if (list.empty()) return std::string_view(name) == "PATH" ? search_path() : Words();
  Words entries;
  for (std::string_view rest = list;; rest = after(rest, ":")) {
    entries.emplace_back(before(rest, ":"));
    if (!contains(rest, ":")) return entries;
  }
}

/// `first`, then the entries of a search path that do not belong to a view, so that evaluating `env` twice is safe.
Variable path_variable(const char* name, Words first) {
  const std::string views = data_directory() + "/views";
  for (const auto& entry : entries_of(name)) {
    if (!is_within(entry, views)) first.emplace_back(entry);
  }
  return {name, first.empty() ? std::nullopt : std::optional(join(first, ":"))};
}

/// Whether g++, given no -I, would take other CUDA headers than the view's.
bool system_headers_differ(const Toolkit& toolkit, bool legacy) {
  return std::ranges::any_of(system_include_dirs(), [&](const std::string& directory) {
    const auto major = headers_major_in(directory);
    return major && (legacy || *major != toolkit.version.major);
  });
}

/// nvidia-smi lists a GPU even when CUDA_VISIBLE_DEVICES hides it from programs.
bool programs_see_a_gpu(const Context& context) {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  const bool all_hidden = visible != nullptr && !leading_number(visible) && !starts_with_any(visible, {"GPU-", "MIG-"});
  return !all_hidden && !context.local_hardware().gpus.empty();
}

/// PyTorch raises before nvcc runs when it has no list and sees no GPU.
std::string torch_architectures(const Context& context, const Toolkit& toolkit) {
  Gpus gpus = context.target_hardware().gpus;
  if (gpus.empty()) gpus.push_back(fallback_targets(toolkit.archs).front().source.number);
  return gpu_names(gpus, ";") + "+PTX";
}

}  // namespace

Variables pinned_settings(const Context& context, const Toolkit& toolkit) {
  const Hardware& hardware = context.target_hardware();
  Variables pins{{variable_for("toolkit"), toolkit.root / "bin/nvcc" == toolkit.nvcc ? toolkit.root : toolkit.nvcc},
                 {variable_for("gpus"), hardware.gpus.empty() ? "none" : gpu_names(hardware.gpus, ",")}};
  if (hardware.driver) pins.push_back({variable_for("driver"), to_string(*hardware.driver)});
  for (const Variable& flag : context.settings().flags_as_variables()) {
    if (std::ranges::find(pins, flag.name, &Variable::name) == pins.end()) pins.push_back(flag);
  }
  return pins;
}

Path view_for(const Context& context, const Toolkit& toolkit) {
  return view_path(toolkit.nvcc, context.installation(), context.wants_legacy_view(toolkit));
}

bool provides(const Context& /*context*/, const Toolkit& toolkit, std::string_view file) {
  return path_exists(toolkit.include_dir / file) || path_exists(toolkit.library_dir / file);
}

Variables build_environment(const Context& context, const Toolkit& toolkit) {
  if (!toolkit.answered) {
    throw Error(fmt::format("{} did not answer --version and --help. Reinstall it, or choose another with --toolkit.",
                            in_quotes(toolkit.nvcc)));
  }
  const bool legacy = context.wants_legacy_view(toolkit);
  const std::string view = ensure_view(toolkit, context.installation(), legacy);
  const std::string nvcc = view + "/bin/nvcc";
  Variables variables{path_variable("PATH", {view + "/bin"}),
                      {"CUDACXX", nvcc},
                      {"CUDA_NVCC_EXECUTABLE", nvcc},
                      path_variable("LIBRARY_PATH", {fmt::format("{}/{}", view, kLinkerDirectory)}),
                      path_variable("LD_LIBRARY_PATH", {view + "/lib64"}),
                      path_variable("LD_RUN_PATH", {view + "/lib64"}),
                      // ccache in front of the shim would otherwise see the same compiler for every toolkit and policy.
                      {"CCACHE_COMPILERCHECK", "nvcc-shim fingerprint %compiler%"}};
  for (const char* name : kRootVariables) variables.push_back({name, view});
  for (const char* name : {"CUDA_ROOT", "CUDA_BIN_PATH", "CUDA_TOOLKIT_ROOT", "CUDA_TOOLKIT_ROOT_DIR"}) {
    if (!env(name).empty()) variables.push_back({name, view});
  }
  const Words headers = system_headers_differ(toolkit, legacy) ? Words{view + "/include"} : Words();
  if (!headers.empty() || !env("CPATH").empty()) variables.push_back(path_variable("CPATH", headers));
  if (env("TORCH_CUDA_ARCH_LIST").empty() && !programs_see_a_gpu(context) && !toolkit.archs.empty()) {
    variables.push_back({"TORCH_CUDA_ARCH_LIST", torch_architectures(context, toolkit)});
  }
  append(variables, pinned_settings(context, toolkit));
  return variables;
}

}  // namespace shim
