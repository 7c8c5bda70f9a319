#include "nvcc_shim/toolkits/c_library.hpp"

#include "nvcc_shim/os/files.hpp"

namespace shim {

std::optional<Version> c_library_version() {
  // The shim is linked statically, so its own C library says nothing about this machine's.
  const auto header = read_file("/usr/include/features.h", size_t{64} << 10);
  const auto minor = header ? leading_number(after(header->text, "define\t__GLIBC_MINOR__")) : std::nullopt;
  if (!minor) return std::nullopt;
  return Version{2, *minor};
}

}  // namespace shim
