#include "nvcc_shim/mend/package_remedies.hpp"

#include "nvcc_shim/text/shell.hpp"

namespace shim {

Remedies remedies_for_package(const OtherPackage& package) {
  Remedies remedies;
  for (const auto& name : with_lacking_needs(std::string(package.name))) remedies.push_back(Remedy::add_package(name));
  if (package.name == "opencv") remedies.push_back(Remedy::add_feature("old-opencv"));
  return remedies;
}

Remedy install_by_hand(std::string_view file) {
  // CMake finds many packages by a module, and then no such file exists anywhere.
  if (file.ends_with("Config.cmake")) {
    return Remedy::by_hand("Install its development package. The project's README may say which that is.");
  }
  return Remedy::by_hand(
      fmt::format("If a library provides it, install that library's development package.\n"
                  "On Debian and Ubuntu, `apt-file search {}` names the package.",
                  shell_quote(file)));
}

bool fits_in_feature(std::string_view text) { return is_shell_plain(text) && !contains_any(text, {",", "@", "="}); }

bool is_in_empty_submodule(const OtherPackage& package, const Project& project) {
  const std::string_view name = package.name == "gtest" ? "test" : package.name;
  return std::ranges::any_of(project.empty_submodules(), [&](const Path& folder) {
    return contains(to_lower_copy(folder.filename().native()), name);
  });
}

}  // namespace shim
