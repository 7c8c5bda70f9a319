#pragma once

#include <optional>
#include <span>

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

// The libraries and tools that are no part of CUDA and that the store can fetch. docs/libraries.md lists them.

namespace shim {

/// Before the name of any package of conda-forge that the table lacks, as in conda-libconfig.
inline constexpr std::string_view kUnlistedPrefix = "conda-";

/// The fields that are lists hold words with blanks between them.
struct OtherPackage {
  std::string_view name;
  /// The size of the download with all that it depends on, roughly. 0 if that is not known.
  int megabytes = 0;
  /// The packages of conda-forge whose files a build is shown, in versions that old projects can use.
  std::string_view conda{};
  /// Globs for its headers, and for its libraries as -l names them. The first of each is a plain name.
  std::string_view headers{};
  std::string_view libraries{};
  /// Globs, in lower case, for the names by which CMake, Meson and pkg-config know it.
  std::string_view modules{};
  std::string_view programs{};
  /// The folder of include/ in which it keeps its headers, if they are included without that name.
  std::string_view subfolder{};
  /// The packages that its headers include.
  std::string_view needs{};
  /// Globs for the symbols of its libraries, by which a link that names none of them shows that it needs the package.
  std::string_view symbols{};
};

std::span<const OtherPackage> other_package_table();

/// 9 for g++-9, and nothing for any other kind of name.
std::optional<int> gcc_release_of(std::string_view name);
/// Null if there is no such package. Besides the names of the table it takes python-3.N, g++-N and conda-NAME.
const OtherPackage* find_other_package(std::string_view name);

/// What to ask conda-forge for. Each entry is one way, and the first that works is taken.
std::vector<Words> conda_specs_of(std::string_view name);

/// Whether a file that a build asks for is this package's. Such a file is a header as it is included, libNAME.so,
/// NAME.pc, NAMEConfig.cmake or bin/NAME.
bool belongs_to(const OtherPackage& package, std::string_view file);

/// The package of the table that has such a file, or null.
const OtherPackage* other_package_with(std::string_view file);

/// The directory in which this machine, apart from the store, has the package's first header.
std::optional<Path> system_headers_of(const OtherPackage& package);

/// `name`, and before it the packages that it needs and this machine lacks.
Words with_lacking_needs(const std::string& name);

}  // namespace shim
