#pragma once

#include <cstdint>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// One stored answer, and what it was true of.
struct CacheRecord {
  /// A file's path, "<" and a path for its content, or "$" and a variable; then its state at the time.
  using Dependency = std::pair<std::string, std::string>;

  std::string key;
  /// Seconds since the epoch after which it is asked again; 0 for never.
  int64_t expires = 0;
  std::vector<Dependency> dependencies{};
  Words answer{};
};

std::string encode(const CacheRecord& record);

/// Nothing if `bytes` are damaged in any way.
std::optional<CacheRecord> decode_cache_record(std::string_view bytes);

}  // namespace shim
