#pragma once

#include "nvcc_shim/text/strings.hpp"

// nvcc's three tokenisers. Each returns nothing where nvcc stops with "Stray ... character".
// `brackets` says whether [...] groups and is deleted, as it is up to CUDA 12.0.

namespace shim {

std::optional<Words> split_options_file(std::string_view text, bool brackets);

/// NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
std::optional<Words> split_flag_variable(std::string_view text, bool brackets);

/// How one list option treats the characters around its commas.
struct ListSyntax {
  bool keeps_quotes = false;
  bool backslash_escapes = false;
  bool brackets = false;
};

constexpr ListSyntax path_list(bool brackets) { return {false, false, brackets}; }
/// -Xcompiler and -D.
constexpr ListSyntax text_list(bool brackets) { return {true, true, brackets}; }
inline constexpr ListSyntax kGencodeList = path_list(true);

/// The items of a list value, trimmed and without empty ones.
std::optional<Words> split_list(std::string_view value, ListSyntax syntax);

}  // namespace shim
