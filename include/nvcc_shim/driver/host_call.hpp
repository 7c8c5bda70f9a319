// A build's own call of gcc, g++ or clang, which passes through the shim while a feature must reach it.
#pragma once

#include "nvcc_shim/compat/additions.hpp"

namespace shim {

/// The first argument of `nvcc-shim` in a wrapper script. The real compiler and its arguments follow.
inline constexpr std::string_view kHostCallWord = "--host-call";

/// The language that a host compiler called `program` compiles on this line. Nothing if it compiles no C or C++.
std::optional<Language> language_of_host_line(std::string_view program, const Words& arguments);

/// `arguments` with what the features add.
Words with_additions(const Words& arguments, const Additions& additions, Language language);

/// Becomes the compiler at the front of `command`. Returns only if that fails. Throws Error.
int host_main(Words command);

}  // namespace shim
