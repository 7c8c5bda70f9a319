#pragma once

#include <string_view>

// The shim's own messages, which go to standard error. text/layout.hpp describes their lines.

namespace shim {

enum class Verbosity : char { quiet, warn, info, debug };

void set_verbosity(Verbosity verbosity);
bool is_shown(Verbosity level);

/// Shown at every verbosity.
void report_error(std::string_view text);
void report(Verbosity level, std::string_view text);

/// Says what a command is doing, with no label. Shown unless the verbosity is quiet.
void report_progress(std::string_view text);

/// In columns; 0 if the stream is no terminal.
size_t terminal_width(int descriptor);

/// Whether a stream is a terminal and the user has not asked for plain text.
bool wants_colour(int descriptor);

}  // namespace shim
