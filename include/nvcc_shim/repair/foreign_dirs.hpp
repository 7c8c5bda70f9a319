// Directories of a line that hold a CUDA runtime, which may be that of another toolkit.
#pragma once

#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

struct RuntimeDir {
  /// The position of the option that names it.
  size_t index = 0;
  std::string path;
  int major = 0;
};

/// The directories of -I, -isystem or -L that hold the runtime's headers or libraries, in search order.
std::vector<RuntimeDir> dirs_with_runtime(Id id, const CommandLine& line, const Facts& facts);

/// gcc ignores -I for such a directory, and searches it last.
bool is_default_include_dir(std::string_view path);

/// A change, with no edits yet, that says that the toolkit's `what` was put before that in `theirs`.
Change ours_first(const RuntimeDir& theirs, std::string_view what, const Facts& facts);

}  // namespace shim
