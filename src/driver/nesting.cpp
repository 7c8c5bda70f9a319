#include "nvcc_shim/driver/nesting.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

int enter_nested_call() {
  // A view's outdated copy, a launcher and a wrapper script each add one call to an honest chain.
  constexpr int kMaxDepth = 6;
  const int depth = parse_number(env(kDepthVariable)).value_or(0);
  if (depth >= kMaxDepth) {
    throw Error(
        "the shim has been started from within itself again and again\n"
        "help: check that the host compiler, the launcher and any script called nvcc do not lead back to the shim");
  }
  set_variables({{kDepthVariable, std::to_string(depth + 1)}});

  for (const char* list : {"PATH", "COMPILER_PATH"}) {
    if (!contains(env(list), kHostWrappersFolder)) continue;
    Words directories = entries_of_list(env(list));
    std::erase_if(directories, is_host_wrapper_directory);
    set_variables({{list, list_of_entries(directories)}});
  }
  return depth;
}

}  // namespace shim
