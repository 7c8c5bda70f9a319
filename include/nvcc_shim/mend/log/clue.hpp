#pragma once

#include <span>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// One thing that a line of output says, apart from the tool that said it.
struct Clue {
  enum class Kind : char {
    /// A whole line that a problem's signature asks for.
    text,
    /// A name that the compiler does not know, with its scope if it has one, as in cudaDeviceProp::clockRate.
    unknown_name,
    /// A header or library that was not found, such as cublas_v2.h or libcublas.so.
    missing_file,
    /// A symbol that the linker or the loader did not find.
    missing_symbol,
    /// The first error, whatever it says.
    first_error,
    /// What a mender saw in a product.
    fact
  };

  Kind kind = Kind::text;
  std::string name;
  /// The line as it was printed, without colour.
  std::string line;
};

/// Ends the name of a missing file of which only CMake's variable is known, as in GLEW_LIBRARY-NOTFOUND.
inline constexpr std::string_view kNotFound = "-NOTFOUND";

using Clues = std::vector<Clue>;

/// How one tool words one kind of clue.
struct Wording {
  Clue::Kind kind;
  /// See mend/log/pattern.hpp.
  std::string_view pattern;
  /// The clue's name, in which {0} and {1} stand for what the pattern captured.
  std::string_view name = "{0}";
};

std::span<const Wording> all_wordings();

/// The clue that `line` gives in this wording, if it matches.
std::optional<Clue> read_clue(const Wording& wording, std::string_view line);

}  // namespace shim
