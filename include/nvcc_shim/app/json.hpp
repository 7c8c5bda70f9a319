#pragma once

#include <nlohmann/json.hpp>

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/rules/change.hpp"

// The parts that several JSON outputs share. docs/settings.md describes the formats; keys are only ever added.

namespace shim {

using Json = nlohmann::ordered_json;

Json toolkit_json(const Toolkit& toolkit);
Json changes_json(const Changes& changes);
Json gpus_json(const Gpus& gpus);
Json driver_json(const Hardware& hardware);

/// Bytes that are not UTF-8 become U+FFFD. An indent of -1 gives one line.
std::string to_text(const Json& json, int indent = 2);

}  // namespace shim
