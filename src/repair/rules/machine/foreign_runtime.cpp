// The runtime library of another CUDA major version before the toolkit's own. Its directory stays, since it may hold
// cuDNN.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/foreign_dirs.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::foreign_runtime(const CommandLine& line, const Facts& facts) {
  const Phase phase = phase_of(line);
  if (phase != Phase::link && phase != Phase::device_link) return {};
  const auto dirs = dirs_with_runtime(Id::library_path, line, facts);
  if (dirs.empty() || dirs.front().major == facts.toolkit.version.major) return {};
  Change change = ours_first(dirs.front(), "runtime library", facts);
  return {change.insert(dirs.front().index, {fmt::format("-L{}", path_value(facts.toolkit.library_dir))})};
}

}  // namespace shim
