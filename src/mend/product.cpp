#include "nvcc_shim/mend/product.hpp"

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

const std::string& Product::source_text() const {
  if (!text) text = own_source_text(sources, include_dirs);
  return *text;
}

std::string Product::name() const {
  const Path here = real_path(".");
  return shell_quote(is_within(file, here) ? file.lexically_relative(here) : file);
}

}  // namespace shim
