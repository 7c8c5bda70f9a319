#include "nvcc_shim/launch/feature_environment.hpp"

#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/compat/written_headers.hpp"
#include "nvcc_shim/launch/host_wrappers.hpp"
#include "nvcc_shim/launch/python_hooks.hpp"
#include "nvcc_shim/launch/tool_variables.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

Variable with_more_directories(const char* name, const Paths& directories) {
  Words entries = entries_of_list(env(name));
  for (const Path& directory : directories) append_once(entries, directory.native());
  return {name, join(entries, ":")};
}

bool needs_wrappers(const Features& features) {
  return std::ranges::any_of(features.entries, [](const std::string& entry) {
    return find_feature(entry)->reaches_host || find_feature(entry)->is_for_tools;
  });
}

}  // namespace

Variables feature_environment(const Context& context) {
  const Features features = context.policy().features;
  Variables variables;
  if (needs_wrappers(features) || !context.project_view().empty()) variables = host_wrapper_variables(context);

  append(variables, python_hook_variables(features));

  add_tool_variables(features, variables);
  if (features.has("listed-gpus")) add_stand_in_for_nvidia_smi(context.target_hardware().gpus, variables);

  // These only serve the linker. CMake gives a program no run path to a directory in LIBRARY_PATH.
  Paths libraries = feature_library_dirs(features);
  if (features.has("driver-stub")) libraries.push_back(Path(env("CUDA_HOME")) / "lib64/stubs");
  if (!libraries.empty()) {
    variables.push_back(with_more_directories("LIBRARY_PATH", libraries));
    variables.push_back(with_more_directories("CMAKE_LIBRARY_PATH", libraries));
  }

  if (features.has("cudnn-version")) {
    const Paths roots{env("CUDA_HOME"), env("CONDA_PREFIX"), "/usr/local", "/usr"};
    for (const Path& root : roots) {
      const auto folder = folder_with_cudnn_version(Path("/") / root / "include");
      if (!folder) continue;
      variables.push_back(with_more_directories("CMAKE_INCLUDE_PATH", {*folder}));
      break;
    }
  }

  if (const std::string& jobs = context.settings().text(Setting::jobs); !jobs.empty()) {
    append(variables, Variables{{"MAX_JOBS", jobs}, {"CMAKE_BUILD_PARALLEL_LEVEL", jobs}});
  }
  return variables;
}

}  // namespace shim
