#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/store_arguments.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/toolkits/installer.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {

int uninstall_command(const Context& context, const Request& request) {
  const Version version = read_release(request.operands.front());
  const Words names = read_package_names(request, "only");
  const uintmax_t bytes = uninstall(version, names);
  print(fmt::format("Removed {} for CUDA {} ({}).\nPrograms that were built against it may stop running.\n",
                    names.empty() ? "what was installed" : join_as_list(names), to_string(version), size_text(bytes)));
  const auto& marker = context.installation().marker;
  if (marker && marker->is_default() && !path_exists(marker->nvcc)) {
    print("The default toolkit is gone. Choose another with `nvcc-shim use`, or run `nvcc-shim use --clear`.\n");
  }
  return 0;
}

}  // namespace shim
