#pragma once

#include "nvcc_shim/os/files.hpp"

namespace shim {

/// Keeps other processes from holding the same lock. It ends with this process, however that ends.
class FileLock {
 public:
  /// Makes `file` if need be. Calls `before_waiting`, if that is set, when another process has the lock.
  explicit FileLock(const Path& file, const std::function<void()>& before_waiting = {});

 private:
  Descriptor file_;
};

}  // namespace shim
