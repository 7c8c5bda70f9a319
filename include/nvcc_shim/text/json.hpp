#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace shim {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD. An indent of -1 gives one line.
std::string to_text(const Json& json, int indent = 2);

}  // namespace shim
