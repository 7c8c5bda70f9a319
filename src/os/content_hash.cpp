#include "nvcc_shim/os/content_hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "nvcc_shim/os/mapped_file.hpp"

namespace shim {

std::string hash_of_bytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_of_file(const Path& file) {
  std::error_code missing;
  if (std::filesystem::is_symlink(file, missing)) return "";
  const MappedFile mapped(file);
  return mapped.bytes().empty() ? "" : hash_of_bytes(mapped.bytes());
}

}  // namespace shim
