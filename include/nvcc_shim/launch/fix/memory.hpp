// What `fix` keeps about a directory, under $XDG_STATE_HOME/nvcc-shim/builds. Nothing is kept in the project.
#pragma once

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/launch/fix/products.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {

/// The place for the working directory. Empty if there is no home directory.
Path memory_directory();

struct Memory {
  /// The remedies that were found.
  Recipe recipe;
  /// Identifies the toolkit and settings with which the project's objects were built. Empty if `fix` has not run here.
  std::string built_with;
  /// Objects from before that, which no build has made again yet.
  FileTimes stale_files;
};

/// A file that is missing or damaged gives an empty memory.
Memory load_memory();
void save_memory(const Memory& memory);

/// The output of the last attempt, in two files of at most 32 MiB: `log` has its end, and `log.1` what came before.
class KeptLog {
 public:
  KeptLog();
  void write(std::string_view piece);
  /// Empty if nothing could be kept.
  const Path& path() const { return path_; }

 private:
  void start_file();

  Path path_;
  std::optional<Descriptor> file_;
  size_t bytes_ = 0;
};

}  // namespace shim
