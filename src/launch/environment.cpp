#include "nvcc_shim/launch/environment.hpp"

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/launch/fingerprint.hpp"
#include "nvcc_shim/launch/pytorch_variables.hpp"
#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"
#include "nvcc_shim/views/header_guards.hpp"
#include "nvcc_shim/views/view_layout.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// `first`, then the entries of a search path that do not belong to a view, so that evaluating `env` twice is safe.
Variable path_variable(const char* name, const Paths& first) {
  const Path views = data_directory() / "views";
  return with_first(name, first,
                    [&](const Path& entry) { return is_within(entry, views) || is_host_wrapper_directory(entry); });
}

/// Whether g++, given no -I, would take other CUDA headers than the view's.
bool system_headers_differ(const Toolkit& toolkit, bool legacy) {
  return std::ranges::any_of(system_include_dirs(), [&](const auto& directory) {
    const auto major = headers_major_in(directory);
    return major && (legacy || *major != toolkit.version.major);
  });
}

/// PyTorch does not import with a runtime or an nvJitLink older than its own, so its libraries go first unless the
/// toolkit is newer. They have the same names as the toolkit's, and a process loads only one of each.
Paths loader_directories(const Context& context, const Toolkit& toolkit, const Path& view) {
  const auto& pytorch = context.pytorch();
  const bool wheels_are_newer = pytorch && pytorch->cuda && *pytorch->cuda >= toolkit.version;
  if (wheels_are_newer && directory_exists(view / kWheelLibraries)) return {view / kWheelLibraries, view / "lib64"};
  return {view / "lib64"};
}

void require_usable(const Toolkit& toolkit) {
  if (!toolkit.answered) {
    throw Error(
        fmt::format("{} did not answer --version and --help\nhelp: reinstall it, or choose another with --toolkit",
                    in_quotes(toolkit.nvcc)));
  }
  if (const Path data = data_directory(); contains(data.native(), ":")) {
    throw Error(fmt::format(
        "a view in {} cannot go on PATH, because of the colon\nhelp: set XDG_DATA_HOME to a directory without one",
        in_quotes(data)));
  }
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

Variables build_environment(const Context& context, const Toolkit& toolkit) {
  require_usable(toolkit);
  const bool legacy = context.wants_legacy_view(toolkit);
  const Path view = ensure_view_for(context, toolkit);
  const Path nvcc = view / "bin/nvcc";
  Variables variables{path_variable("PATH", {view / "bin"}),
                      {"CUDACXX", nvcc},
                      {"CUDA_NVCC_EXECUTABLE", nvcc},
                      path_variable("LIBRARY_PATH", {view / kLinkerDirectory}),
                      path_variable("LD_LIBRARY_PATH", loader_directories(context, toolkit, view))};
  // Under `fix`, only the links that need a run path get one.
  variables.push_back(path_variable("LD_RUN_PATH", context.project_view().empty() ? Paths{view / "lib64"} : Paths()));
  for (const char* name : kRootVariables) variables.push_back({name, view});
  // Old setup.py files insist on one of these.
  for (const char* name : {"CUDA_TOOLKIT_ROOT_DIR", "CUDAHOME"}) variables.push_back({name, view});
  for (const char* name : {"CUDA_ROOT", "CUDA_BIN_PATH", "CUDA_TOOLKIT_ROOT"}) {
    if (!env(name).empty()) variables.push_back({name, view});
  }
  Paths headers;
  if (system_headers_differ(toolkit, legacy)) headers.push_back(view / "include");
  if (!headers.empty() || !env("CPATH").empty()) variables.push_back(path_variable("CPATH", headers));
  append(variables, header_guard_variables(toolkit));
  append(variables, compiler_cache_variables(context, toolkit));
  append(variables, pytorch_variables(context, toolkit, nvcc));
  append(variables, pinned_settings(context, toolkit));
  return variables;
}

}  // namespace shim
