#include "nvcc_shim/advice/remedy.hpp"

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

std::string describe(const Remedy& remedy) {
  using enum Remedy::Kind;
  switch (remedy.kind) {
    case use_shim:
      return "build through the shim";
    case set_variable:
      return fmt::format("set {}={}", remedy.name, shell_quote(remedy.value));
    case change_setting:
      if (remedy.name == "legacy") return "turn on legacy, which restores what CUDA 13 removed";
      return fmt::format("set {} to {}", remedy.name, shell_quote(remedy.value));
    case add_feature:
      return fmt::format("turn on the feature {}", remedy.name);
    case remake:
      return fmt::format("have {} made again", shell_quote(remedy.name));
    case reconfigure:
      return fmt::format("have CMake look for its tools again in {}", shell_quote(remedy.name));
    case mount:
      return fmt::format("make the toolkit appear at {}, for this build only", shell_quote(remedy.name));
    case use_toolkit:
      return fmt::format("use CUDA {} in {}", to_string(remedy.version), shell_quote(remedy.name));
    case fetch_submodule:
      return fmt::format("fetch the submodule {}", shell_quote(base_name(remedy.name)));
    case add_package:
      if (!remedy.value.empty()) return fmt::format("look for {} on conda-forge", after(remedy.name, "-"));
      return fmt::format("take {} from conda-forge", remedy.name);
    case add_library:
      return fmt::format("download {} for CUDA {}", remedy.name, to_string(remedy.version));
    case install_toolkit:
      return fmt::format("download CUDA {}", to_string(remedy.version));
    case by_hand:
      break;
  }
  return remedy.name;
}

std::string help_for(const Remedy& remedy) {
  using enum Remedy::Kind;
  Recipe recipe;
  recipe.add(remedy);
  if (remedy.kind == add_library) return recipe.install_command();
  if (remedy.kind == install_toolkit) {
    return fmt::format("{}, then set NVCC_SHIM_TOOLKIT={}", recipe.install_command(), to_string(remedy.version));
  }
  if (remedy.kind == use_toolkit || remedy.kind == change_setting || remedy.kind == add_feature) {
    return fmt::format("set {}", recipe.as_variables());
  }
  return describe(remedy);
}

}  // namespace shim
