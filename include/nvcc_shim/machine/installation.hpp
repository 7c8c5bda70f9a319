#pragma once

#include "nvcc_shim/machine/view_marker.hpp"

namespace shim {

/// Where this shim is installed, and the view that it was called through.
struct Installation {
  std::string prefix;
  /// Empty unless the program is a view's copy.
  std::string view{};
  /// That view's marker, or else the prefix's, if `nvcc-shim use` made it one.
  std::optional<ViewMarker> marker{};

  std::string shim() const { return prefix + "/bin/nvcc"; }
  std::string legacy_dir() const { return prefix + "/share/nvcc-shim/legacy"; }
  std::string kernels_dir() const { return prefix + "/share/nvcc-shim/kernels"; }
};

Installation installation_of(const std::string& executable);

}  // namespace shim
