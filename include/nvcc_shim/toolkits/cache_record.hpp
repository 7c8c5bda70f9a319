#pragma once

#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// What a probe found.
struct Answer {
  /// Its strings may hold any bytes, as paths do.
  Json fields = Json::object();
  /// Long text, such as the summary of nvcc's options.
  std::string text{};
};

/// One stored answer, and what it was true of.
struct CacheRecord {
  Validity validity{};
  Answer answer{};
};

/// A line with a checksum that also covers `key`, a line with the size of the text, that text, and the rest as CBOR.
std::string encode(const CacheRecord& record, std::string_view key);

/// Nothing if `bytes` are damaged in any way, or were encoded for another key.
std::optional<CacheRecord> decode_cache_record(std::string_view bytes, std::string_view key);

}  // namespace shim
