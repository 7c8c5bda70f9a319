// Solving, downloading and checksums are left to a real package manager, with the user's own mirror settings.
// Its output goes to standard error. Every function throws Error, or Interrupted.
#pragma once

#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// What can install the packages of conda-forge.
struct CondaInstaller {
  /// micromamba, mamba or conda; or else a Python with pip, which can get py-rattler.
  Path program;
  bool is_python = false;
};

CondaInstaller find_conda_installer();

/// A Python that has pip.
std::optional<Path> find_python_with_pip();

/// Makes a new environment at `root` from packages of conda-forge, for a driver that runs CUDA `cuda`, or for none.
void create_conda_environment(const CondaInstaller& installer, const Path& root, const Words& specs,
                              std::optional<Version> cuda);

/// Has git fill the empty folder of a submodule.
void fetch_submodule(const Path& folder);

/// Runs `pip install` into a new directory. The last of `arguments` says what to install.
void unpack_wheels(const Path& python, const Words& arguments, const Path& directory);

}  // namespace shim
