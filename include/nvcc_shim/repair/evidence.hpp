#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/facts.hpp"

// Tests that several rules use to tell a broken line from an odd but valid one.

namespace shim {

/// Whether the argument is an input that names no file. Objects of a link are not looked up, to keep it fast.
bool is_stray(const CommandLine& line, size_t index, const Facts& facts);
std::vector<uint32_t> stray_inputs(const CommandLine& line, const Facts& facts);

/// Whether `word` is an option of nvcc that the host compiler would reject.
bool is_nvcc_only(std::string_view word, const Grammar& grammar);

/// The same, if `word` also holds any value that the option needs.
bool is_complete_nvcc_option(std::string_view word, const Grammar& grammar);

/// Whether the option's value is a list of directories.
bool is_path_list(Id id);

/// A path that blanks cut apart is looked for in at most this many pieces.
inline constexpr size_t kMaxPathPieces = 8;

/// The unknown options that stop the build. None does if they are forwarded to a linker that does not run.
std::vector<uint32_t> fatal_unknown_options(const CommandLine& line);

/// Whether `word` is forwarded to a host compiler that takes it, if only by accident.
bool survives_forwarding(std::string_view word, const CommandLine& line);

/// Whether the option's value is one that nvcc rejects. Architecture values are not judged here.
bool has_bad_value(const Argument& argument);

/// The options whose value nvcc checks against a list or as a number.
std::vector<uint32_t> checked_options(const CommandLine& line);

}  // namespace shim
