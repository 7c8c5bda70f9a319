#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The first call, such as cudaMemcpyToSymbol("weights", …), that names a device variable by a string, directly or
/// through the project's own macros and functions. Empty if there is none. `code` has no comments.
std::string find_symbol_named_by_string(std::string_view code);

}  // namespace shim
