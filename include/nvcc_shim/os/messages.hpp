#pragma once

#include <string_view>

// The shim's own messages, which go to standard error.

namespace shim {

enum class Verbosity : char { quiet, warn, info, debug };

void set_verbosity(Verbosity verbosity);
bool is_shown(Verbosity level);

/// Shown at every verbosity.
void report_error(std::string_view text);
void report(Verbosity level, std::string_view text);

/// Whether a stream is a terminal and the user has not asked for plain text.
bool wants_colour(int descriptor);

}  // namespace shim
