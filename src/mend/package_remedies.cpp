#include "nvcc_shim/mend/package_remedies.hpp"

#include "nvcc_shim/mend/log/pattern.hpp"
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

std::string absent_subdirectory(std::string_view line) {
  auto named = match_line("add_subdirectory given source '{}' which is not", line);
  if (!named) named = match_line("The source directory {} does not contain a CMakeLists", line);
  return named ? std::string(base_name(trim(named->front(), "/"))) : "";
}

const OtherPackage* package_called_like(std::string_view folder) {
  const std::string name = to_lower_copy(std::string(before(folder, "-")));
  const OtherPackage* package = name == "json" ? find_other_package(name) : other_package_with(name + ".pc");
  return package != nullptr && !package->headers.empty() ? package : nullptr;
}

bool is_in_empty_submodule(const OtherPackage& package, const Project& project) {
  const std::string_view name = package.name == "gtest" ? "test" : package.name;
  return std::ranges::any_of(project.empty_submodules(), [&](const Path& folder) {
    return contains(to_lower_copy(folder.filename().native()), name);
  });
}

}  // namespace shim
