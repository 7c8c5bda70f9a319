#include "nvcc_shim/compat/package_prefix.hpp"

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/environment.hpp"

namespace shim {

Path package_root(std::string_view name) { return data_home() / "store/packages" / base_name(name); }

Paths package_prefixes(const Features& features) {
  Paths prefixes;
  for (const auto& name : features.parameters("package")) prefixes.push_back(package_root(name) / kShownFolder);
  return prefixes;
}

}  // namespace shim
