#include "nvcc_shim/driver/json.hpp"

namespace shim {

Json toolkit_json(const Toolkit& toolkit) {
  return {{"version", toolkit.answered ? Json(to_string(toolkit.version)) : Json()},
          {"root", toolkit.root},
          {"nvcc", toolkit.nvcc},
          {"layout", to_string(toolkit.layout)}};
}

Json changes_json(const Changes& changes) {
  Json list = Json::array();
  for (const Change& change : changes) {
    list.push_back({{"rule", change.rule},
                    {"effect", to_string(change.effect)},
                    {"reason", change.reason},
                    {"before", change.before},
                    {"after", change.after}});
  }
  return list;
}

Json gpus_json(const Gpus& gpus) {
  Json list = Json::array();
  for (const Gpu gpu : gpus) list.push_back(gpu_name(gpu));
  return list;
}

Json driver_json(const Hardware& hardware) { return hardware.driver ? Json(to_string(*hardware.driver)) : Json(); }

}  // namespace shim
