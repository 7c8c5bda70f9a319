#pragma once

#include <span>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// Replaces this process by the program at `argv[0]`. Returns errno if that fails.
int exec(const Words& argv, std::span<const char* const> more_arguments = {});

/// A path to `text` that the next program can open, with no file behind it.
std::optional<std::string> in_memory_file(std::string_view text);

/// Asks for SIGTERM when the parent process ends.
void end_with_parent();

}  // namespace shim
