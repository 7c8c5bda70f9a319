#pragma once

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

enum class Language : char { c, cxx, cuda };

/// Without -std, gcc 11 and later compile C++17, and nvcc follows its host compiler.
inline constexpr int kUsualDefaultStandard = 17;

/// What the features that are turned on add to one compile.
struct Additions {
  /// These go before the project's own include directories.
  Paths include_dirs;
  /// Headers to read before the source.
  Words pre_includes;
  /// These go after the project's own flags, so that they win.
  Words nvcc_flags;
  Words host_flags;
  /// See Feature::nvcc_defaults.
  Words nvcc_defaults;
  /// The oldest C++ standard to allow, such as 17; 0 for any.
  int oldest_standard = 0;
  /// The C++ standard for a line that names none, such as "03"; empty for the compiler's own.
  std::string dialect{};
};

Additions additions_for(const Features& features, Language language, const Toolkit& toolkit);

/// The folder of a view that has the driver's stubs by the names under which other libraries ask for the driver.
inline constexpr std::string_view kNamedStubs = "linker/stubs";

/// What the features that are turned on add to one link.
struct LinkAdditions {
  /// -L and -l words, which go last.
  Words libraries;
  Words linker_words;
  Words driver_flags;
};

/// `words` is the line, which says whose libraries it uses.
LinkAdditions link_additions_for(const Features& features, const Words& words);

/// The directories in which features keep libraries.
Paths feature_library_dirs(const Features& features);

/// Whether the value of a -std flag, such as c++14 or gnu++1y, names a C++ standard before that of `year`, such as 17.
bool is_older_standard(std::string_view name, int year);

}  // namespace shim
