// nvcc pastes its arguments into shell lines with little quoting. Words that a repair recovers from a rejected argument
// or from a response file were only text until then, and must not become commands.
#pragma once

#include "nvcc_shim/cmdline/command_line.hpp"

namespace shim {

/// `words`, which are to become arguments of `line`, escaped so that nvcc's shell runs nothing in them. Nothing if one
/// of them cannot be made safe. Escaping twice is the same as escaping once.
std::optional<Words> as_literal_arguments(Words words, const CommandLine& line);

}  // namespace shim
