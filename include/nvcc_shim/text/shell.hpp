#pragma once

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// True when `sh` reads `word` as exactly itself.
bool is_shell_plain(std::string_view word);

/// Quotes `word` so that `sh` reads it as one literal word.
std::string shell_quote(std::string_view word);
std::string shell_join(const Words& words);

/// `text` for a message: in quotes, with control characters made visible.
std::string in_quotes(std::string_view text);

/// The same two for a path. They are templates so that a string does not match both forms.
std::string shell_quote(const std::same_as<Path> auto& path) { return shell_quote(path.native()); }
std::string in_quotes(const std::same_as<Path> auto& path) { return in_quotes(path.native()); }

struct ShellWords {
  Words words;
  /// False when `sh` would report a syntax error. The offending characters are then kept as text.
  bool well_formed = true;
};

/// Splits as `sh` does, but expands nothing.
ShellWords shell_split(std::string_view text, std::string_view separators = " \t\n");

}  // namespace shim
