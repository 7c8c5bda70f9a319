// The places outside a toolkit that hold libraries of its major version.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

struct LibraryRoot {
  Path include_dir;
  Path library_dir;
  /// Whether the directories hold other software too, as those of a conda environment do.
  bool is_shared = false;
};

using LibraryRoots = std::vector<LibraryRoot>;

/// The math and communication libraries that NVIDIA's HPC SDK keeps beside this toolkit.
LibraryRoots hpc_sdk_roots(const Toolkit& toolkit);

/// The NVIDIA wheels in `site_packages` that are for the major version of `toolkit`.
LibraryRoots wheel_roots(const Path& site_packages, const Toolkit& toolkit);

/// The directories of the store's conda environments.
LibraryRoots conda_roots(const Paths& environments);

/// All three, the first to be searched first. `site_packages` may be empty. Wheels come before the store because they
/// are what PyTorch has loaded by the time an extension runs.
LibraryRoots joined_roots(const Toolkit& toolkit, const Path& site_packages, const Paths& store_roots);

}  // namespace shim
