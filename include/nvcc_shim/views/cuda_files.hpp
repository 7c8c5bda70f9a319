// Tells CUDA's files from their neighbours by name. Debian, Fedora and conda keep them among everything else, and a
// view goes first in every search path, so it must show nothing else of such a directory.
#pragma once

#include <string_view>

namespace shim {

bool is_cuda_tool(std::string_view name);
bool is_cuda_header(std::string_view name);
bool is_cuda_library(std::string_view name);

/// Whether a header or library belongs to the runtime or the compiler, and so may come only from the toolkit itself.
bool is_part_of_runtime(std::string_view name);

}  // namespace shim
