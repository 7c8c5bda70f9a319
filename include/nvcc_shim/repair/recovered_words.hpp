// Helpers for the rules that recover the words that were meant.
#pragma once

#include "nvcc_shim/repair/change.hpp"

namespace shim {

/// `text` without one pair of quotes that encloses all of it.
std::string_view without_outer_quotes(std::string_view text);

/// Strips blanks, a BOM, CMake's SHELL: and enclosing quotes, in any nesting.
std::string_view unwrapped(std::string_view text);

/// Replaces the argument at `index` by `words`, escaped so that no shell runs anything in them. If that cannot be done,
/// it leaves the argument to fail in nvcc and returns false.
bool replace_with_text(Change& change, size_t index, Words words, const CommandLine& line);

}  // namespace shim
