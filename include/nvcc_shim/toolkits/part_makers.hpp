// How each kind of part of the store is made. Each function fills `part.root()` and checks the result, or throws.
#pragma once

#include "nvcc_shim/toolkits/package_manager.hpp"
#include "nvcc_shim/toolkits/packages.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/toolkits/toolkit_finder.hpp"

namespace shim {

/// The first release whose compiler is on PyPI too.
inline constexpr Version kFirstOnPypi{13, 0};

/// nvcc, the runtime, Thrust and CUB. They come from PyPI if conda-forge, which can be a release behind, fails.
void make_toolkit_part(const StorePart& part, const CondaInstaller& conda, const ToolkitFinder& finder);

/// The newest g++ that `toolkit` supports, as bin/g++ and bin/gcc.
void make_compiler_part(const StorePart& part, const CondaInstaller& conda, const Toolkit& toolkit);

/// The g++ and gcc of the release that the part is called after, such as g++-9, for a build's PATH.
void make_numbered_compiler_part(const StorePart& part, const CondaInstaller& conda);
/// A library from conda-forge, for CUDA 12 and later.
void make_conda_library_part(const StorePart& part, const CondaInstaller& conda, const Package& package);

/// A library from PyPI, for CUDA 11. Those that it needs must be made first.
void make_wheel_library_part(const StorePart& part, const Path& python, const Package& package);

}  // namespace shim
