#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/toolkits/view_marker.hpp"

namespace shim {

/// Where this shim is installed, and the view that it was called through.
struct Installation {
  Path prefix;
  /// Empty unless the program is a view's copy.
  Path view{};
  /// That view's marker, or else the prefix's, if `nvcc-shim use` made it one.
  std::optional<ViewMarker> marker{};

  Path shim() const { return prefix / "bin/nvcc"; }
  Path legacy_dir() const { return prefix / "share/nvcc-shim/legacy"; }
  Path compat_dir() const { return prefix / "share/nvcc-shim/compat"; }
  Path kernels_dir() const { return prefix / "share/nvcc-shim/kernels"; }
};

Installation installation_of(const Path& executable);

}  // namespace shim
