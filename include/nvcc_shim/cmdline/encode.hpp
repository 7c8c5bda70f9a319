#pragma once

#include "nvcc_shim/cuda/arch.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

// The inverse of the tokenisers: each function gives an nvcc argument that delivers its text literally, through
// nvcc's list splitting and the shell that runs its steps.

namespace shim {

/// `-Xcompiler=…` for one word of the host compiler's command line.
std::string host_compiler_argument(std::string_view word);

/// `option=…` for one word of the linker's or nvlink's command line. Nothing if nvcc cannot carry the word.
std::optional<std::string> linker_argument(std::string_view word, std::string_view option = "-Xlinker");

/// One path as the value of -I, -L, -isystem or -include.
std::string path_value(const Path& path);

/// Escapes the list characters of -D or -Xcompiler text.
std::string escape_list_item(std::string_view text);

/// One `-gencode=…` for each virtual architecture of `targets`.
Words gencode_arguments(const Targets& targets);

/// One word of an options file. Nothing if a file cannot carry the word.
std::optional<std::string> options_file_word(std::string_view word);

}  // namespace shim
