#pragma once

#include <memory>

#include "nvcc_shim/os/files.hpp"

namespace shim {

/// What a command wrote to its two streams, kept until it is known whether the user should see it.
class HeldOutput {
 public:
  void add(int stream, std::string_view piece);
  /// Writes it to this process's own streams.
  void show() const;
  /// If standard error holds more than anyone would read, moves it to `file` and keeps its start and that path.
  void shorten_errors(const Path& file);

 private:
  /// Files in memory, so that a full disk loses nothing.
  std::shared_ptr<Descriptor> output_;
  std::shared_ptr<Descriptor> errors_;
};

}  // namespace shim
