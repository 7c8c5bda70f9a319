#include "nvcc_shim/toolkits/runtime_dirs.hpp"

#include <unistd.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {

std::optional<int> headers_major_in(const std::string& directory) {
  // This runs for each -I of a line, and most directories have no such file. Asking first spares making a Path.
  const std::string file = directory + "/cuda_runtime_api.h";
  if (::access(file.c_str(), F_OK) != 0) return std::nullopt;
  // The version stands within the first few kilobytes of a very long header.
  const auto version = leading_number(after(read_text(file, 12288), "#define CUDART_VERSION"));
  return version ? std::optional(*version / 1000) : std::nullopt;
}

std::optional<int> runtime_major_in(const std::string& directory) {
  if (const auto library = directory + "/libcudart.so"; path_exists(library)) {
    if (const auto major = leading_number(after(real_path(library).filename().string(), ".so."))) return major;
  } else if (!path_exists(directory + "/libcudart_static.a")) {
    return std::nullopt;
  }
  const Words versioned = glob(escape_pattern(directory) + "/libcudart.so.[0-9]*");
  if (!versioned.empty()) return leading_number(after(base_name(versioned.back()), ".so."));
  return headers_major_in(directory + "/../include");
}

Words system_include_dirs() { return {"/usr/local/include", "/usr/include"}; }

Words system_library_dirs() {
  return {fmt::format("/usr/lib/{}-linux-gnu", host_processor()), "/usr/lib64", "/usr/lib", "/usr/local/lib64",
          "/usr/local/lib"};
}

}  // namespace shim
