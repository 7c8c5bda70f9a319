#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/launch/run_build.hpp"

namespace shim {

int run_command(const Context& context, const Request& request) {
  if (request.has("mounted")) {
    run_inside_mounts(context, request.operands, parse_number(request.values("mounted").front()).value_or(-1));
    return 0;
  }
  return run_build(context, {request.operands, request.values("mount")});
}

}  // namespace shim
