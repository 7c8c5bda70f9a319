#include "nvcc_shim/toolkits/cache_record.hpp"

#include <functional>

namespace shim {
namespace {

std::string record_checksum(std::string_view body, std::string_view key) {
  const std::hash<std::string_view> hash;
  return std::to_string(hash(body) ^ hash(key));
}

}  // namespace

std::string encode(const CacheRecord& record, std::string_view key) {
  const Validity& validity = record.validity;
  std::string body = fmt::format("{}\n{}", record.answer.text.size(), record.answer.text);
  // Unlike JSON's text, CBOR keeps paths that are not UTF-8.
  Json::to_cbor(
      Json::array({validity.expires, validity.files, validity.contents, validity.variables, record.answer.fields}),
      body);
  return fmt::format("{}\n{}", record_checksum(body, key), body);
}

std::optional<CacheRecord> decode_cache_record(std::string_view bytes, std::string_view key) {
  const auto body = after(bytes, "\n");
  if (before(bytes, "\n") != record_checksum(body, key)) return std::nullopt;
  const auto rest = after(body, "\n");
  const auto text = rest.substr(0, static_cast<size_t>(leading_number(before(body, "\n")).value_or(0)));
  try {
    Json json = Json::from_cbor(rest.substr(text.size()));
    return CacheRecord{{json.at(0), json.at(1), json.at(2), json.at(3)}, {std::move(json.at(4)), std::string(text)}};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace shim
