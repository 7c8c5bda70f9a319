// Just enough reading of C++ source to look for a few patterns in it. Macros and conditions are not followed.
#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

inline bool is_identifier_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// `source` with blanks in place of its comments.
std::string without_comments(std::string_view source);

/// The first 4 MiB of a source file, without comments. Empty if it cannot be read.
std::string read_source(const Path& path);

/// Where `name` stands in `code` as a whole identifier.
std::vector<size_t> find_identifier(std::string_view code, std::string_view name);

/// The names in a line of source that start with std::, thrust::, cub:: or cuda::.
Words qualified_names_in(std::string_view line);

/// The text between the bracket at `open` and its partner. Empty if it has none.
std::string_view bracketed(std::string_view code, size_t open);

/// The files that `code` includes, as they are spelt.
Words includes_of(std::string_view code);

/// The text of `sources` and of the project's own headers that they include, without comments. It ends after 32 MiB.
std::string own_source_text(const Paths& sources, const Paths& include_dirs);

}  // namespace shim
