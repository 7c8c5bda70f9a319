// Finds the header that declares a name, by asking the compiler and the toolkit rather than from a list.
#pragma once

#include <map>

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The standard header for each of `names` that has one. A name is FLT_MAX, memcpy or std::sort.
std::map<std::string, std::string> standard_headers_for(const Words& names);

/// The public header of the toolkit's Thrust, CUB or libcu++ that declares a name such as thrust::max_element.
std::optional<std::string> toolkit_header_for(const std::string& name, const Toolkit& toolkit);

}  // namespace shim
