#pragma once

#include "nvcc_shim/cuda/gpu.hpp"

namespace shim {

/// What a piece of text asks for, however it was spelt.
struct ArchWish {
  Targets targets;
  bool all = false;
  bool all_major = false;
  /// "native", or a name that lost its number because GPU detection failed.
  bool local_gpus = false;
};

/// Reads architectures in any spelling that people and build systems produce: `arch=…;code=…`, `7.5;8.6+PTX`,
/// `86-real`, `Ampere`, with stray brackets and quotes. Returns nothing if any part is not understood.
std::optional<ArchWish> read_arch_wish(std::string_view text);

/// Reads a list of GPUs in the same spellings.
std::optional<Gpus> read_gpus(std::string_view text);

}  // namespace shim
