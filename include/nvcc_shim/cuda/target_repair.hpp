#pragma once

#include "nvcc_shim/cuda/arch_support.hpp"

namespace shim {

struct RepairedTargets {
  /// Every one of them is accepted by the toolkit.
  Targets targets;
  /// Requested targets that only PTX can stand in for.
  Targets too_new{};
  /// Requested `a` and `f` targets whose special instructions are gone.
  Targets lost_suffix{};
};

/// Maps a request onto what the toolkit accepts, keeping every GPU served that can be. See docs/architectures.md.
RepairedTargets repair_targets(const Targets& request, const ArchSupport& support);

/// Whether nvcc would reject `a` and `b` in separate entries: plain and `f` machine code of one number.
bool conflict(const Target& a, const Target& b);

}  // namespace shim
