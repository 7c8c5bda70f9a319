// What changed in which CUDA release. An installed toolkit is asked instead wherever it can be, so this serves for
// releases that are not installed and for facts that nvcc does not state.
#pragma once

#include <span>

#include "nvcc_shim/cuda/gpu.hpp"

namespace shim {

struct Release {
  Version version;
  /// The range of GPUs that it builds machine code for.
  Gpu oldest_gpu = 0;
  Gpu newest_gpu = 0;
  int newest_gcc = 0;

  /// Whether `gpu` loads machine code of this release: its own, or that of an earlier member of its family.
  bool builds_for(Gpu gpu) const;
};

/// The releases that can be advised, oldest first.
std::span<const Release> known_releases();

/// Before it, nvcc stops at a repeated option with "redefinition of argument".
inline constexpr Version kFirstToAllowRepeats{11, 0};
/// The first whose compiler `nvcc-shim install` can fetch.
inline constexpr Version kFirstInstallable{12, 0};
inline constexpr Version kFirstWithoutTextureReferences{12, 0};
/// Before it, nvcc crashes on -dlto with -arch=all.
inline constexpr Version kFirstWithLtoForAll{12, 4};
inline constexpr Version kFirstToDemandRdcForLto{12, 4};
inline constexpr Version kFirstToReadNvccCcbin{12, 6};
/// From it on, nvcc does not check an -arch that a later one overrides.
inline constexpr Version kFirstToIgnoreOverridden{12, 8};
inline constexpr Version kLastWithOldNvtx{12, 8};
/// The last with a virtual architecture below 70, where the threads of a warp run in lock-step.
inline constexpr Version kLastWithLockStepWarps{12, 9};
/// The first that lacks what the `legacy` setting restores.
inline constexpr Version kFirstWithRemovals{13, 0};
/// Before it, `f` code is built only from a source of the same major version.
inline constexpr Version kFirstWithAnySourceForFamilies{13, 1};

/// The first whose math headers agree with those of every C library so far.
inline constexpr Version kFirstForEveryGlibc{13, 2};

/// Whether the math headers of a release agree, unaided, with those of a version of the GNU C library.
bool agrees_with_glibc(Version release, Version glibc);

}  // namespace shim
