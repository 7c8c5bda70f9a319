#include "nvcc_shim/toolkits/cache_record.hpp"

#include <charconv>
#include <functional>

namespace shim {
namespace {

/// JSON holds only UTF-8, so each byte beyond ASCII is written as in a URL.
std::string percent_encoded(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 || c == '%') {
      text += fmt::format("%{:02X}", byte);
    } else {
      text += c;
    }
  }
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (text[i] == '%' && i + 2 < text.size()) {
      std::from_chars(&text[i + 1], &text[i + 2] + 1, byte, 16);
      i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

/// `json` with `convert` applied to every string and key in it.
Json with_strings(const Json& json, std::string (*convert)(std::string_view)) {
  if (json.is_string()) return convert(json.get_ref<const std::string&>());
  if (!json.is_structured()) return json;
  Json converted(json.type());
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (json.is_array()) {
      converted.push_back(with_strings(*item, convert));
    } else {
      converted[convert(item.key())] = with_strings(*item, convert);
    }
  }
  return converted;
}

std::string record_checksum(std::string_view body, std::string_view key) {
  const std::hash<std::string_view> hash;
  return std::to_string(hash(body) ^ hash(key));
}

void write_states(Json& json, const char* name, const Validity::States& states) {
  for (const auto& [subject, state] : states) json[name][subject] = state;
}

Validity::States read_states(const Json& json, const char* name) {
  Validity::States states;
  const auto object = json.find(name);
  if (object == json.end()) return states;
  for (auto item = object->begin(); item != object->end(); ++item) states.emplace(item.key(), item->get<std::string>());
  return states;
}

}  // namespace

std::string encode(const CacheRecord& record, std::string_view key) {
  Json json = Json::object();
  if (record.validity.expires != 0) json["expires"] = record.validity.expires;
  write_states(json, "files", record.validity.files);
  write_states(json, "contents", record.validity.contents);
  write_states(json, "variables", record.validity.variables);
  json["answer"] = record.answer.fields;
  const auto body = fmt::format("{}\n{}", to_text(with_strings(json, percent_encoded), -1), record.answer.text);
  return fmt::format("{}\n{}", record_checksum(body, key), body);
}

std::optional<CacheRecord> decode_cache_record(std::string_view bytes, std::string_view key) {
  const auto body = after(bytes, "\n");
  if (before(bytes, "\n") != record_checksum(body, key)) return std::nullopt;
  try {
    const auto line = before(body, "\n");
    Json json = Json::parse(line);
    if (contains(line, "%")) json = with_strings(json, percent_decoded);
    Validity validity{json.value("expires", int64_t{0}), read_states(json, "files"), read_states(json, "contents"),
                      read_states(json, "variables")};
    return CacheRecord{std::move(validity), {std::move(json.at("answer")), std::string(after(body, "\n"))}};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace shim
