#pragma once

#include "nvcc_shim/cmdline/command_line.hpp"

// What a parsed line asks nvcc to do.

namespace shim {

/// The last step of the build. With several phase options, the earliest wins.
enum class Phase : uint8_t { query, preprocess, cuda, ptx, cubin, fatbin, compile, device_link, archive, link };

Phase phase_of(const CommandLine& line);

/// Whether each input gives an output of its own, so that -o allows only one.
inline bool is_per_file(Phase phase) { return phase > Phase::query && phase <= Phase::compile; }

size_t input_count(const CommandLine& line);
std::vector<uint32_t> inputs_of(const CommandLine& line);

/// Whether nvcc will stop with "A single input file is required".
bool has_too_many_inputs(const CommandLine& line);

bool compiles_cuda(const CommandLine& line);

/// Whether every source is C.
bool compiles_only_c(const CommandLine& line);

/// Whether unknown options go to the host compiler.
inline bool forwards(const CommandLine& line) { return line.has(Id::forward_to_compiler); }

/// The last use of the option with this long name.
const Argument* find_option(const CommandLine& line, std::string_view long_name);

/// The paths in the value of -I, -L and their like.
Words paths_of(const Argument& argument, const CommandLine& line);

/// Those of every -I.
Words include_dirs_of(const CommandLine& line);

/// The words that one -Xcompiler, or one forwarded option, gives the host compiler.
Words host_words_of(const Argument& argument, const CommandLine& line);

/// The positions of those arguments.
std::vector<uint32_t> host_arguments(const CommandLine& line);

}  // namespace shim
