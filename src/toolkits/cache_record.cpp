#include "nvcc_shim/toolkits/cache_record.hpp"

#include <charconv>
#include <functional>

// A record is a list of fields, each written as "LENGTH:BYTES": a checksum of the rest, the key, the expiry, the number
// of dependencies, two fields for each of them, and the answer.

namespace shim {
namespace {

void put(std::string& bytes, std::string_view field) { bytes += fmt::format("{}:{}", field.size(), field); }

std::optional<std::string_view> take(std::string_view& bytes) {
  size_t size = 0;
  const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), size);
  const auto rest = bytes.substr(static_cast<size_t>(end - bytes.data()));
  if (error != std::errc() || !rest.starts_with(':') || rest.size() - 1 < size) return std::nullopt;
  bytes = rest.substr(size + 1);
  return rest.substr(1, size);
}

std::optional<int64_t> take_number(std::string_view& bytes) {
  const auto field = take(bytes).value_or("");
  int64_t number = 0;
  const auto error = std::from_chars(field.data(), field.data() + field.size(), number).ec;
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

std::string checksum(std::string_view bytes) { return std::to_string(std::hash<std::string_view>()(bytes)); }

}  // namespace

std::string encode(const CacheRecord& record) {
  std::string body;
  put(body, record.key);
  put(body, std::to_string(record.expires));
  put(body, std::to_string(record.dependencies.size()));
  for (const auto& [name, state] : record.dependencies) {
    put(body, name);
    put(body, state);
  }
  for (const auto& field : record.answer) put(body, field);
  std::string bytes;
  put(bytes, checksum(body));
  return bytes + body;
}

std::optional<CacheRecord> decode_cache_record(std::string_view bytes) {
  if (const auto sum = take(bytes); sum != checksum(bytes)) return std::nullopt;
  const auto key = take(bytes);
  const auto expires = take_number(bytes);
  const auto count = take_number(bytes);
  if (!key || !expires || !count) return std::nullopt;
  CacheRecord record{std::string(*key), *expires};
  for (int64_t i = 0; i < *count; ++i) {
    const auto name = take(bytes);
    const auto state = take(bytes);
    if (!name || !state) return std::nullopt;
    record.dependencies.emplace_back(*name, *state);
  }
  while (const auto field = take(bytes)) record.answer.emplace_back(*field);
  return bytes.empty() ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace shim
