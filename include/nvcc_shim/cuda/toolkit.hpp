#pragma once

#include "nvcc_shim/cuda/arch_support.hpp"
#include "nvcc_shim/cuda/host_compiler.hpp"
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {

/// One installed CUDA toolkit: where its parts are and what it says it can do.
struct Toolkit {
  enum class Layout : char { nvidia, debian, conda, pip };

  /// The real nvcc, with symlinks and wrapper scripts seen through.
  Path nvcc;
  Path root;
  Path include_dir;
  Path library_dir;
  Layout layout = Layout::nvidia;

  /// The rest is known only if nvcc answered when asked.
  bool answered = false;
  Version version;
  /// With the build number, as "12.4.131".
  std::string full_version;
  ArchSupport archs;
  HostLimits host_limits;
  /// Its options, as `summarise_help` writes them.
  std::string options;
  /// Whether [...] groups in every list, as it does up to CUDA 12.0.
  bool brackets_group = false;
  /// Whether every -l of a link finds the toolkit's own library. pip's packages have libcudart.so.13 but no
  /// libcudart.so, and the nvcc.profile of the older ones misses `library_dir` too.
  bool finds_own_libraries = true;
  /// How many of the optional libraries, such as cuBLAS, it has the headers of.
  int library_count = 0;
  /// The directory in which nvcc.profile has nvcc look for a host compiler instead of on PATH, as Nix's does.
  Path compiler_dir;
  /// Where Thrust, CUB and libcu++ are, if they have a directory of their own.
  Path cccl_dir;

  /// What a line with no architecture option builds.
  Targets default_targets() const;

  /// Whether it has machine code for every target GPU and the driver runs its programs.
  bool suits(const Hardware& hardware) const;
};

/// "CUDA 12.4".
std::string name_of(const Toolkit& toolkit);
std::string_view to_string(Toolkit::Layout layout);

}  // namespace shim
