// What `nvcc-shim install --with` can add to a toolkit, by everyday name.
#pragma once

#include <span>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The one package that is not a library.
inline constexpr std::string_view kHostCompilerPackage = "g++";

/// The fields that are lists hold words with blanks between them.
struct Package {
  std::string_view name;
  /// The size of its own download, roughly, in a recent release.
  int megabytes = 0;
  /// Its package on conda-forge, for CUDA 12 and later.
  std::string_view conda;
  /// Its requirement on PyPI, for CUDA 11. Empty if it cannot be had for that release.
  std::string_view cuda11_wheel;
  /// The packages that must be there too.
  std::string_view needs;
  /// Its headers as an #include spells them, and its libraries. A toolkit that has the first of each has the package.
  std::string_view headers;
  std::string_view libraries;
};

std::span<const Package> package_table();

/// Null if no package has that name.
const Package* find_package(std::string_view name);

/// The name of the package that brings a header ("cublas_v2.h", "nvtx3/nvToolsExt.h") or a library ("libcublasLt.so",
/// "libcublas.so.12", "libcufft_static.a"). Only the exact name of one of its files counts.
std::optional<std::string_view> library_of_file(std::string_view file);

}  // namespace shim
