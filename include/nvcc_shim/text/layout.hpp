#pragma once

#include <string>
#include <string_view>

namespace shim {

/// Lays out a message for a terminal of `width` columns, or with a width of 0 for a file.
///
/// The first line says what happened, and the others are indented below it. A line that starts with "note:" is a
/// detail, which is left out unless `with_notes`. One that starts with "help:" or a blank may hold a command to copy,
/// so it is never wrapped.
std::string lay_out(std::string_view message, size_t width, bool with_notes);

/// `message` with `tag` at the end of its first line.
std::string with_tag(std::string_view message, std::string_view tag);

/// "1 call" or "3 calls".
std::string count_of(size_t count, std::string_view noun);

}  // namespace shim
