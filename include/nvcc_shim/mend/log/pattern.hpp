// Patterns for lines of output. A pattern matches any part of a line, and is literal text apart from these:
//   *    any text
//   {}   a name or path without blanks, which is captured
//   '    a quotation mark of any style, or none
//   ^ $  the start and the end of the line, apart from blanks
#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// What the pattern captured, or nothing if it does not match.
std::optional<Words> match_line(std::string_view pattern, std::string_view line);

/// The longest text that every matching line holds, for a quick search.
std::string_view needle_of(std::string_view pattern);

}  // namespace shim
