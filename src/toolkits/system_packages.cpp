#include "nvcc_shim/toolkits/system_packages.hpp"

#include <fmt/core.h>

namespace shim {
namespace {

struct SystemPackage {
  std::string_view name;
  std::string_view debian;
  std::string_view fedora;
  std::string_view arch;
};

constexpr SystemPackage kSystemPackages[] = {
    {"opencv", "libopencv-dev", "opencv-devel", "opencv"},
    {"boost", "libboost-all-dev", "boost-devel", "boost"},
    {"eigen", "libeigen3-dev", "eigen3-devel", "eigen"},
    {"glfw", "libglfw3-dev", "glfw-devel", "glfw"},
    {"glew", "libglew-dev", "glew-devel", "glew"},
    {"glut", "freeglut3-dev", "freeglut-devel", "freeglut"},
    {"glu", "libglu1-mesa-dev", "mesa-libGLU-devel", "glu"},
    {"opengl", "libgl-dev libegl-dev", "mesa-libGL-devel mesa-libEGL-devel", "libglvnd"},
    {"glm", "libglm-dev", "glm-devel", "glm"},
    {"x11", "xorg-dev", "libXrandr-devel libXinerama-devel libXcursor-devel libXi-devel",
     "libxrandr libxinerama libxcursor libxi"},
    {"sdl2", "libsdl2-dev", "SDL2-devel", "sdl2"},
    {"sdl2-image", "libsdl2-image-dev", "SDL2_image-devel", "sdl2_image"},
    {"sdl2-ttf", "libsdl2-ttf-dev", "SDL2_ttf-devel", "sdl2_ttf"},
    {"alsa", "libasound2-dev", "alsa-lib-devel", "alsa-lib"},
    {"freetype", "libfreetype-dev", "freetype-devel", "freetype2"},
    {"sqlite", "libsqlite3-dev", "sqlite-devel", "sqlite"},
    {"jsoncpp", "libjsoncpp-dev", "jsoncpp-devel", "jsoncpp"},
    {"sfml", "libsfml-dev", "SFML-devel", "sfml"},
    {"fftw", "libfftw3-dev", "fftw-devel", "fftw"},
    {"blas", "libopenblas-dev liblapacke-dev", "openblas-devel lapack-devel", "openblas cblas lapacke"},
    {"gsl", "libgsl-dev", "gsl-devel", "gsl"},
    {"glpk", "libglpk-dev", "glpk-devel", "glpk"},
    {"hdf5", "libhdf5-dev", "hdf5-devel", "hdf5"},
    {"cfitsio", "libcfitsio-dev", "cfitsio-devel", "cfitsio"},
    {"gdal", "libgdal-dev", "gdal-devel", "gdal"},
    {"mpi", "libopenmpi-dev", "openmpi-devel", "openmpi"},
    {"tbb", "libtbb-dev", "tbb-devel", "onetbb"},
    {"openssl", "libssl-dev", "openssl-devel", "openssl"},
    {"curl", "libcurl4-openssl-dev", "libcurl-devel", "curl"},
    {"gmp", "libgmp-dev", "gmp-devel", "gmp"},
    {"zlib", "zlib1g-dev", "zlib-devel", "zlib"},
    {"png", "libpng-dev", "libpng-devel", "libpng"},
    {"jpeg", "libjpeg-dev", "libjpeg-turbo-devel", "libjpeg-turbo"},
    {"gif", "libgif-dev", "giflib-devel", "giflib"},
    {"tiff", "libtiff-dev", "libtiff-devel", "libtiff"},
    {"freeimage", "libfreeimage-dev", "freeimage-devel", ""},
    {"assimp", "libassimp-dev", "assimp-devel", "assimp"},
    {"protobuf", "libprotobuf-dev protobuf-compiler", "protobuf-devel", "protobuf"},
    {"gflags", "libgflags-dev", "gflags-devel", "gflags"},
    {"glog", "libgoogle-glog-dev", "glog-devel", "google-glog"},
    {"gtest", "libgtest-dev libgmock-dev", "gtest-devel gmock-devel", "gtest"},
    {"benchmark", "libbenchmark-dev", "google-benchmark-devel", "benchmark"},
    {"pybind11", "pybind11-dev", "pybind11-devel", "pybind11"},
    {"make", "make", "make", "make"},
    {"ninja", "ninja-build", "ninja-build", "ninja"},
    {"meson", "meson", "meson", "meson"},
    {"pkg-config", "pkg-config", "pkgconf-pkg-config", "pkgconf"},
    {"flex", "flex", "flex", "flex"},
    {"bison", "bison", "bison", "bison"},
    {"autotools", "autoconf automake libtool", "autoconf automake libtool", "autoconf automake libtool"},
    {"python-3.N", "python3-dev", "python3-devel", "python"},
    {"vulkan", "libvulkan-dev", "vulkan-loader-devel", "vulkan-headers vulkan-icd-loader"},
    {"json", "nlohmann-json3-dev", "json-devel", "nlohmann-json"}};

struct Distribution {
  /// As ID or ID_LIKE gives it, so it stands for its relatives too.
  std::string_view id;
  std::string_view command;
  std::string_view SystemPackage::*names;
};

constexpr Distribution kDistributions[] = {{"debian", "apt install", &SystemPackage::debian},
                                           {"ubuntu", "apt install", &SystemPackage::debian},
                                           {"fedora", "dnf install", &SystemPackage::fedora},
                                           {"arch", "pacman -S", &SystemPackage::arch}};

const Distribution* distribution_of(std::string_view os_release) {
  for (const auto line : split(os_release, "\n")) {
    if (!is_one_of(before(line, "="), {"ID", "ID_LIKE"})) continue;
    for (const Distribution& distribution : kDistributions) {
      if (has(split(after(line, "="), " \"'"), distribution.id)) return &distribution;
    }
  }
  return nullptr;
}

}  // namespace

std::string system_install_command(const Words& packages, std::string_view os_release) {
  const Distribution* distribution = distribution_of(os_release);
  if (distribution == nullptr) return "";
  Words names;
  for (const SystemPackage& package : kSystemPackages) {
    if (has(packages, package.name)) append(names, split(package.*distribution->names, " "));
  }
  return names.empty() ? "" : fmt::format("sudo {} {}", distribution->command, join(names, " "));
}

}  // namespace shim
