#pragma once

#include "nvcc_shim/text/strings.hpp"

// Reports on standard output. Colour appears only on a terminal.

namespace shim {

using Rows = std::vector<Words>;

/// Throws Error if the text cannot be written.
void print(std::string_view text);

/// Indented columns.
std::string table(const Rows& rows);

std::string heading(std::string_view text);
std::string good(std::string_view text);
std::string doubtful(std::string_view text);
std::string bad(std::string_view text);

}  // namespace shim
