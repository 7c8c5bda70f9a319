#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/store_arguments.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/installer.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {

int uninstall_command(const Context& context, const Request& request) {
  const Words names = read_package_names(request, "only");
  const bool names_parts = !request.operands.empty() || !names.empty();
  if (names_parts == request.has("all")) {
    throw Error("say what to remove\nhelp: give a release such as 12.8 or names with --only, or else --all alone");
  }
  std::optional<Version> version;
  if (!request.operands.empty()) version = read_release(request.operands.front());
  const std::vector<StorePart> parts = names_parts ? parts_to_remove(version, names) : store_parts();
  if (parts.empty()) {
    print("The store is empty.\n");
    return 0;
  }
  const uintmax_t bytes = uninstall(parts);
  print(fmt::format("Removed {}{} ({}).\nPrograms that were built against it may stop running.\n",
                    names.empty() ? "what was installed" : join_as_list(names),
                    version ? " for CUDA " + to_string(*version) : "", size_text(bytes)));
  const auto& marker = context.installation().marker;
  if (marker && marker->is_default() && !path_exists(marker->nvcc)) {
    print("The default toolkit is gone. Choose another with `nvcc-shim use`, or run `nvcc-shim use --clear`.\n");
  }
  return 0;
}

}  // namespace shim
