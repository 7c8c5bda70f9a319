#pragma once

#include <string_view>

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// The bytes of a regular file. Only those that are looked at are read, so the file may be of any size.
class MappedFile {
 public:
  explicit MappedFile(const Path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  /// Empty if the file cannot be read.
  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  void* start_ = nullptr;
  size_t size_ = 0;
};

}  // namespace shim
