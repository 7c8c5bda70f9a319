#include "nvcc_shim/toolkits/c_library.hpp"

#include "nvcc_shim/os/files.hpp"

namespace shim {

std::optional<Version> c_library_version() {
  // The shim is linked statically, so its own C library says nothing about this machine's.
  const auto minor = leading_number(after(read_text("/usr/include/features.h"), "define\t__GLIBC_MINOR__"));
  if (!minor) return std::nullopt;
  return Version{2, *minor};
}

}  // namespace shim
