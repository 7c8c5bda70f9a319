// What the calls of nvcc in one build add up to. Each call writes a line of driver/call_log.hpp to the journal.
#pragma once

#include <deque>
#include <set>

#include "nvcc_shim/diagnosis/log/toolkit_paths.hpp"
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

  /// One CUDA source, over all the calls that compiled it.
  struct Source {
    /// The target GPUs that none of those calls built code for.
    Words unserved_gpus;
    /// Whether the code for the target GPUs schedules the threads of a warp independently.
    bool lacks_lock_step = false;
  };

  /// One call as the build made it, so that it can be repeated.
  struct Line {
    Path directory;
    Words arguments;
    Words inputs;
    Path output;
  };

  size_t calls = 0;
  std::vector<Repair> repairs;
  /// By absolute path. A build system's own trial programs are left out.
  std::map<Path, Source> sources;
  /// The target GPUs that a device link built no code for.
  Words unserved_by_links;
  std::set<Path> include_dirs;
  std::set<Path> outputs;
  size_t most_architectures = 0;
  ToolkitPaths toolkit_paths;
  /// The last few, newest first.
  std::deque<Line> last_lines;

  /// Adds the calls in a journal's file.
  void read(const Path& file);

  /// Forgets what was compiled, because it will all be compiled again.
  void forget_objects();

  /// The target GPUs that some part of the build has no code for.
  Words unserved_gpus() const;
};

/// Prints each repair once, and what `arch-mode only` would save.
void report_repairs(const Journal& journal, const Context& context);

}  // namespace shim
