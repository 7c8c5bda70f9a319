// Reads parts of a file that nobody vouches for. Whatever lies outside the file reads as nothing.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace shim {

inline std::string_view bytes_at(std::string_view bytes, uint64_t offset, uint64_t size = UINT64_MAX) {
  return offset > bytes.size() ? std::string_view() : bytes.substr(offset, size);
}

template <class Record>
std::optional<Record> record_at(std::string_view bytes, uint64_t offset) {
  const std::string_view part = bytes_at(bytes, offset, sizeof(Record));
  if (part.size() != sizeof(Record)) return std::nullopt;
  Record record{};
  std::memcpy(&record, part.data(), sizeof record);
  return record;
}

/// The text up to the next zero byte, and at most 4 KiB of it.
inline std::string_view text_at(std::string_view bytes, uint64_t offset) {
  const std::string_view rest = bytes_at(bytes, offset, 4096);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace shim
