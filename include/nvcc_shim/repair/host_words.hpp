// The words that a line gives the host compiler, through -Xcompiler or by forwarding.
#pragma once

#include <functional>

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/change.hpp"

namespace shim {

/// All of them, in the order of the line.
Words all_host_words(const CommandLine& line);

/// Whether a later word undoes the flag `words[index]`, as -fno-lto undoes -flto.
bool is_cancelled(const Words& words, size_t index);

/// Whether the argument ends with a host flag that takes the next word as its value.
bool ends_with_open_host_flag(const Argument& argument, const CommandLine& line);

/// The path that a host word ends with: "/x" of -I/x, --sysroot=/x, -Wl,-rpath,/x or /x itself.
std::string_view path_in_host_word(std::string_view word);

/// Adds to `change` the removal of each host flag that `unwanted` accepts. The value of another flag is never removed.
/// Only arguments that contain `part` are read, which keeps long lines fast.
void remove_host_words(const CommandLine& line, std::string_view part,
                       const std::function<bool(const std::string&)>& unwanted, Change& change);

}  // namespace shim
