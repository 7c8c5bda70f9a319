// nvcc cuts an -Xcompiler value at commas, joins the pieces with blanks and hands them to a shell. This follows both
// steps to see what the host compiler would get, and works out what was meant.
#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// The words that the -Xcompiler at `index` was meant to pass, or nothing if the host compiler gets them already. They
/// may include options of nvcc, each complete in one word.
std::optional<Words> repaired_host_words(size_t index, const CommandLine& line, const Facts& facts);

}  // namespace shim
