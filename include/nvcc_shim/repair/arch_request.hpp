#pragma once

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// What all the architecture options of a line ask for together.
struct ArchRequest {
  ArchOptions options;
  /// The targets of each entry, and their union.
  std::vector<Targets> by_entry{};
  Targets targets{};
  /// Whether nvcc would reject the options.
  bool broken = false;
  /// An entry was resolved to the target GPUs, or to a guess because none is known.
  bool detected = false;
  bool guessed = false;
  /// Whether a valid -arch=native stands for a list of GPUs that the user gave.
  bool resolves_native = false;
};

/// Nothing if an entry is not understood.
std::optional<ArchRequest> read_arch_request(const CommandLine& line, const Facts& facts);

/// -dlto allows only -arch beside a CUDA source.
bool lto_takes_only_arch(const CommandLine& line);

}  // namespace shim
