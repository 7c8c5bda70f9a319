#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

/// One -gencode, or the last -arch with every -code.
struct ArchEntry {
  /// Its arguments, with any stray words that continue it.
  std::vector<size_t> positions;
  /// Whether nvcc can read it as spelt. It may still reject the targets.
  bool well_formed = false;
  /// Nothing if it is not understood.
  std::optional<ArchWish> wish;
};

struct ArchOptions {
  std::vector<ArchEntry> entries;
  /// Each -arch that a later one overrides.
  std::vector<size_t> overridden;
};

ArchOptions read_arch_options(const CommandLine& line);

/// The targets of an entry, with keywords resolved. `local` stands for "native".
Targets targets_of(const ArchWish& wish, const ArchSupport& support, const Targets& local);

/// What a line that nvcc accepts leaves in its output, or nothing if it has entries that are not understood.
std::optional<Targets> built_targets(const CommandLine& line, const Toolkit& toolkit, const Gpus& local_gpus);

/// `targets` less what the line's phase does not put in its output.
Targets embedded_targets(const Targets& targets, const CommandLine& line);

/// Whether the line links without compiling, so that its objects also decide what the program holds.
bool links_objects_only(const CommandLine& line);

}  // namespace shim
