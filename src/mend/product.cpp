#include "nvcc_shim/mend/product.hpp"

#include "nvcc_shim/mend/source/silent_faults.hpp"
#include "nvcc_shim/mend/source/source_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool is_of_a_library(const Path& directory) {
  return contains_any(directory.native(), {"-packages/", "/usr/include", "/nvcc-shim/"}) ||
         path_exists(directory / "cuda_runtime.h") || path_exists(directory / "cub/version.cuh");
}

}  // namespace

const std::string& Product::source_text() const {
  constexpr size_t kMaxBytes = size_t{32} << 20;
  if (text) return *text;
  Paths directories = include_dirs;
  std::erase_if(directories, is_of_a_library);
  std::string& all = text.emplace();
  for (const Path& source : with_included_files(sources, directories)) {
    if (all.size() < kMaxBytes) all += read_source(source) + "\n";
  }
  return all;
}

std::string Product::name() const {
  const Path here = real_path(".");
  return shell_quote(is_within(file, here) ? file.lexically_relative(here) : file);
}

}  // namespace shim
