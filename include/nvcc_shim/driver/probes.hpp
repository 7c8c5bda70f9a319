#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// Whether a file of a call shows that a build system is only finding out what the compiler can do.
inline bool belongs_to_probe(const Path& file) {
  return file == "/dev/null" || file.filename() == "conftest" ||
         contains_any(file.native(),
                      {"/CMakeFiles/CMakeTmp/", "/CMakeScratch/", "/CompilerId", "/meson-private/", "/conftest.",
                       "/CMakeCUDACompiler", "/_CMakeLTOTest-", "/detect_cuda_", "/.sconf_temp/", "/.conf_check_"});
}

}  // namespace shim
