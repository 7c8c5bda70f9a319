#include "nvcc_shim/mend/source/cmake_searches.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"

namespace shim {
namespace {

/// What the project's own find_library or find_path looks for first.
std::optional<std::string> sought_by_project(std::string_view variable, const Project& project) {
  for (const Path& file : project.files_ending_in({"/CMakeLists.txt", ".cmake"})) {
    const std::string text = read_text(file);
    const auto words = split(text, " \t\r\n()\"");
    for (size_t i = 0; i + 3 < words.size(); ++i) {
      if (words[i + 1] != variable) continue;
      const std::string command = to_lower_copy(std::string(words[i]));
      const std::string_view name = words[i + 2] == "NAMES" ? words[i + 3] : words[i + 2];
      if (contains(name, "$")) continue;
      if (command == "find_path") return std::string(name);
      if (command == "find_library") return name.ends_with(".so") ? std::string(name) : fmt::format("lib{}.so", name);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string file_sought_for(std::string_view variable, const Project& project) {
  if (const auto file = sought_by_project(variable, project)) return *file;
  // CMake's own modules name the library in the variable, as in OPENGL_glu_LIBRARY. The last name is the closest.
  const auto parts = split(variable, "_");
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    for (const auto& file : {fmt::format("lib{}.so", *part), fmt::format("{}Config.cmake", *part)}) {
      if (other_package_with(file) != nullptr) return file;
    }
  }
  return fmt::format("{}Config.cmake", before(variable, "_"));
}

}  // namespace shim
