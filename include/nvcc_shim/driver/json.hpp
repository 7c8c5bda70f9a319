#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/text/json.hpp"

// The parts that several JSON outputs share. docs/settings.md describes the formats; keys are only ever added.

namespace shim {

Json toolkit_json(const Toolkit& toolkit);
Json changes_json(const Changes& changes);
Json gpus_json(const Gpus& gpus);
Json driver_json(const Hardware& hardware);

}  // namespace shim
