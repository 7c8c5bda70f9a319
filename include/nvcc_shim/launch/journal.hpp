// What the calls of nvcc in one build add up to. Each call writes a line of driver/call_log.hpp to the journal.
#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

struct Journal {
  /// One kind of change, however many calls it was made to.
  struct Repair {
    std::string rule;
    std::string reason;
    bool warns = false;
    size_t calls = 0;
  };

  std::vector<Repair> repairs;
  /// For each CUDA source and each device link, the target GPUs that no call built its code for.
  std::map<Path, Words> unserved;
  size_t most_architectures = 0;

  /// Adds the calls in a journal's file. A build system's own trial programs are left out.
  void read(const Path& file);

  /// The target GPUs that some part of the build has no code for.
  Words unserved_gpus() const;
};

/// Prints each repair once, and what `arch-mode only` would save.
void report_repairs(const Journal& journal, const Context& context);

}  // namespace shim
