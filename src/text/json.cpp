#include "nvcc_shim/text/json.hpp"

namespace shim {

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace shim
