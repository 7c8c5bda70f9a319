// The programs that run a build: one is missing, too old or too new.
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

Options missing_tool(const Situation& /*situation*/, Clues& clues) {
  std::erase_if(clues, [](const Clue& clue) {
    const OtherPackage* package = other_package_with(clue.name);
    return package == nullptr || find_program(after(clue.name, "/"));
  });
  Remedies remedies;
  for (Clue& clue : clues) {
    for (const Remedy& remedy : remedies_for_package(*other_package_with(clue.name))) append_once(remedies, remedy);
    clue.name = std::string(after(clue.name, "/"));
  }
  return {remedies};
}

/// This machine's compiler cannot stand in for one that builds for another.
bool is_cross_compiler(std::string_view name) {
  return !starts_with_any(name, {"gcc", "g++", "clang"}) &&
         !(name.starts_with(host_processor()) && contains(name, "linux"));
}

Options absent_compiler(const Situation& /*situation*/, Clues& clues) {
  if (clues.front().kind == Clue::Kind::text) {
    clues.front().name = "a compiler";
    return {{Remedy::add_feature("cmake-hook")},
            {Remedy::by_hand("Install that compiler, or take the line that names it out of CMakeLists.txt.")}};
  }
  Remedies remedies;
  for (Clue& clue : clues) {
    clue.name = std::string(after(clue.name, "/"));
    if (!fits_in_feature(clue.name) || is_cross_compiler(base_name(clue.name)) || !find_program("c++")) return {};
    remedies.push_back(Remedy::add_feature((clue.name.starts_with('/') ? "make-path:" : "stand-in:") + clue.name));
    if (clue.name.starts_with('/')) {
      remedies.push_back(Remedy::add_feature(fmt::format("stand-in:{}", base_name(clue.name))));
    }
  }
  return {remedies};
}

Options newer_cmake(const Situation& /*situation*/, Clues& clues) {
  const auto asked = match_line("CMake {} or higher is required", clues.front().line);
  const bool needs_4 = asked && leading_number(asked->front()) >= 4;
  return {{Remedy::add_package(needs_4 ? "cmake-4" : "cmake")}};
}

}  // namespace

Menders build_tools_menders() {
  return {
      {.id = "missing-tool",
       .sentence = "The build runs {}, which is not installed.",
       .missing_files = "bin/*",
       .options = missing_tool},
      {.id = "absent-compiler",
       .sentence = "The project names {} that this machine lacks.",
       .lines = {"The CMAKE_C_COMPILER: *is not a full path", "The CMAKE_CXX_COMPILER: *is not a full path"},
       .missing_files = "bin//*g++ bin//*gcc bin/*g++-[0-9]* bin/*gcc-[0-9]* bin/*clang++* bin/clang bin/*clang-[0-9]*",
       .options = absent_compiler},
      {.id = "cmake-too-old",
       .sentence = "The project needs a newer CMake.",
       .lines = {"CMake * or higher is required", "requires the language dialect 'CUDA",
                 "Policy 'CMP*' is not known to this version", "CUDA_STANDARD is set to invalid value",
                 "CMake Error*FindCUDAToolkit.cmake' in CMAKE_MODULE_PATH"},
       .options = newer_cmake},
      {.id = "cmake-old-minimum",
       .sentence = "CMake 4 refuses a project whose minimum version is below 3.5.",
       .lines = {"Compatibility with CMake < 3.5 has been removed"},
       .remedy = Remedy::set_variable("CMAKE_POLICY_VERSION_MINIMUM", "3.5")},
      {.id = "cmake-too-new",
       .sentence = "The project relies on behaviour that CMake 4 dropped.",
       .lines = {"may not be set to OLD behavior because", "CMake Error*No cmake_minimum_required command",
                 "CMake Error*The LOCATION property may not be read", "CMake Error*should not be called*CMP00"},
       .remedy = Remedy::add_package("cmake")},
      {.id = "findcuda-architecture",
       .sentence = "CMake's FindCUDA knows no GPU from 10.0 on.",
       .lines = {"Unknown CUDA Architecture Name 1*in CUDA_SELECT_NVCC_ARCH_FLAGS"},
       .remedy = Remedy::add_feature("cmake-hook")}};
}

}  // namespace shim
