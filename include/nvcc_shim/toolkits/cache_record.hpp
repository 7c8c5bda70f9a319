#pragma once

#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// What a probe found.
struct Answer {
  /// Its strings may hold any bytes, as paths do.
  Json fields = Json::object();
  /// Long text, which is stored beside the JSON: parsing it would cost more than all the rest of a warm call.
  std::string text{};
};

/// One stored answer, and what it was true of.
struct CacheRecord {
  Validity validity{};
  Answer answer{};
};

/// A line with a checksum that also covers `key`, a line of JSON, and the answer's text.
std::string encode(const CacheRecord& record, std::string_view key);

/// Nothing if `bytes` are damaged in any way, or were encoded for another key.
std::optional<CacheRecord> decode_cache_record(std::string_view bytes, std::string_view key);

}  // namespace shim
