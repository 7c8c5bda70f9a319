// The one place that says which toolkit suits a build.
#pragma once

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

/// What a toolkit must satisfy. Whatever is unknown rules nothing out.
struct Needs {
  Hardware hardware{};
  /// The CUDA version of the active PyTorch, which accepts only its own major version.
  std::optional<Version> pytorch{};
  /// The C library. A release that clashes with it works through a repair, so it is only the last choice.
  std::optional<Version> glibc{};
  /// The range of releases that can build the source.
  Version oldest{0, 0};
  Version newest{999, 0};
};

/// Whether an installed toolkit meets `needs`, with machine code for every target GPU.
bool suits(const Toolkit& toolkit, const Needs& needs);

struct SuitableToolkit {
  /// The best installed toolkit that meets the needs; null if none does.
  const Toolkit* installed = nullptr;
  /// Its version, or else the release to get. Nothing if the needs contradict each other.
  std::optional<Version> version{};
  /// A clause that says why, such as "PyTorch is built for CUDA 12.8, and the GPU is 9.0".
  std::string reason{};
};

/// The toolkit that suits `needs`. One of `installed` beats any download.
SuitableToolkit suitable_toolkit(const Needs& needs, const std::vector<Toolkit>& installed);

/// The remedy that leads to that toolkit: use it, install it, or say where it can be had or why there is none.
Remedy toolkit_remedy(const Needs& needs, const std::vector<Toolkit>& installed);

/// How to get a toolkit of the major version that the user asked for.
Remedy major_version_remedy(int major);

}  // namespace shim
