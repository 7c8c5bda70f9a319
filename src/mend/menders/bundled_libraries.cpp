// Other people's libraries that a CMake project builds along with its own code.
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/situation.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"

namespace shim {
namespace {

/// The name by which find_package knows a package of the table.
std::string_view cmake_name_of(const OtherPackage& package) {
  constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
      {"gtest", "GTest"}, {"glfw", "glfw3"}, {"eigen", "Eigen3"}, {"sdl2", "SDL2"}, {"json", "nlohmann_json"}};
  for (const auto& [name, in_cmake] : kOtherNames) {
    if (name == package.name) return in_cmake;
  }
  return package.name;
}

/// Fetches the package unless the system has it, and names it in a `variable` that cmake-hook/toolchain.cmake reads.
Remedies stand_in(const OtherPackage& package, const std::string& variable) {
  Remedies remedies = system_headers_of(package) ? Remedies() : remedies_for_package(package);
  remedies.push_back(Remedy::add_feature(fmt::format("cmake-define:{}={}", variable, cmake_name_of(package))));
  return remedies;
}

Options package_for_folder(const Situation& situation, Clues& clues) {
  Remedies remedies;
  Words names;
  for (const Clue& clue : clues) {
    const std::string folder = absent_subdirectory(clue.line);
    const OtherPackage* package = package_called_like(folder);
    if (package == nullptr || !fits_in_feature(folder)) continue;
    names.push_back(folder);
    append(remedies, stand_in(*package, "NVCC_SHIM_PACKAGE_FOR_" + folder));
  }
  if (remedies.empty() || !is_new(remedies.back(), situation)) return {};
  clues.front().name = join_as_list(names);
  clues.resize(1);
  return {remedies};
}

/// FetchContent names the script of each download after it.
std::string name_of_download(std::string_view line) {
  for (const std::string_view wording : {"/{}-populate-prefix/", "/fc-tmp/{}/", "/fc-stamp/{}/"}) {
    if (const auto names = match_line(wording, line)) return std::string(base_name(names->front()));
  }
  return "";
}

Options package_for_download(const Situation& situation, Clues& clues) {
  const Remedies by_hand{
      Remedy::by_hand("Check the network and its proxy settings, and that the address still exists.")};
  const std::string name = name_of_download(clues.front().line);
  const OtherPackage* package = package_called_like(name);
  if (package == nullptr || !fits_in_feature(name) || !situation.ran_through_shim) return {by_hand};
  return {stand_in(*package, "NVCC_SHIM_IN_PLACE_OF_" + name), by_hand};
}

Options x11_headers(const Situation& /*situation*/, Clues& /*clues*/) {
  return {remedies_for_package(*find_other_package("x11"))};
}

}  // namespace

Menders bundled_libraries_menders() {
  return {
      {.id = "absent-library-folder",
       .sentence =
           "The project expects a copy of a library in its folder {}, and has none. A package can stand in for it.",
       .lines = {"which is not an existing directory", "does not contain a CMakeLists.txt file"},
       .options = package_for_folder},
      {.id = "glfw-lacks-x11",
       .sentence = "The project builds GLFW, which needs headers of X11 that this machine lacks.",
       .lines = {"headers not found; install lib* development package", "headers not found; install X11 development",
                 "CMake Error*The RandR * not found", "CMake Error*The Xinerama * not found",
                 "CMake Error*The Xcursor * not found", "CMake Error*The XInput * not found"},
       .options = x11_headers},
      {.id = "glfw-lacks-wayland",
       .sentence = "The project builds GLFW for Wayland as well as for X11, and this machine lacks Wayland's tools.",
       .lines = {"Failed to find wayland-scanner"},
       .remedy = Remedy::add_feature("cmake-define:GLFW_BUILD_WAYLAND=OFF")},
      {.id = "own-download-failed",
       .sentence = "The project downloads a part of itself while it builds, and that failed.",
       .lines = {"Failed to clone repository:", "Each download failed!"},
       .options = package_for_download}};
}

}  // namespace shim
