#pragma once

#include "nvcc_shim/os/files.hpp"

namespace shim {

/// The output of the last attempt, in two files of at most 32 MiB: `log` has its end, and `log.1` what came before.
class KeptLog {
 public:
  explicit KeptLog(Path path);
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
