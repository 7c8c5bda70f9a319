// The store holds what `nvcc-shim install` fetched, as one conda environment for each part:
//
//   store/12.8/toolkit             the compiler and the runtime
//   store/12.8/g++                 a host compiler that this release supports
//   store/12.8/libraries/cublas    one library
//   store/packages/glfw            a library or tool that is no part of CUDA, and so serves every release
//
// Conda writes an environment's path into its files, so a part is made in its final place. It counts only once it has
// a receipt, which is written last and removed first.
#pragma once

#include <cstdint>

#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {

/// The name of the part that holds nvcc. The other parts are named as in the table of packages.
inline constexpr std::string_view kToolkitPart = "toolkit";

/// `$XDG_DATA_HOME/nvcc-shim/store`, which need not exist. Empty when there is no home directory.
Path store_directory();

/// The roots of the libraries that were added for toolkits of `version`, in order of name. It costs one failed system
/// call when there are none.
///
/// A root keeps its files in include/ and lib/ of targets/PROCESSOR-linux (sbsa-linux on Arm) if it has that directory,
/// or else of the root itself, as cuDNN and NCCL do. The root's own lib/ also holds conda's libstdc++ and libgcc, which
/// must not reach a link.
Paths added_library_roots(Version version);

/// One part of the store, whole or not.
struct StorePart {
  /// 0.0 for what is no part of CUDA.
  Version version;
  std::string name;

  bool is_of_cuda() const { return version != Version(); }

  Path root() const;
  Path receipt() const;
  bool is_whole() const;
};

/// Every part that there is a trace of, oldest release first.
std::vector<StorePart> store_parts();

/// The roots of the whole parts called `name`, of any release.
Paths whole_roots(std::string_view name);

/// The bytes that the files under `roots` take, counting hard links to one file once.
uintmax_t disk_usage(const Paths& roots);

/// "97 MB" or "1.5 GB".
std::string size_text(uintmax_t bytes);

}  // namespace shim
