#pragma once

#include <string>
#include <vector>

#include "nvcc_shim/cmdline/option.hpp"

namespace shim {

/// Reduces `nvcc --help` to one line an option, which is what the probe cache stores.
std::string summarise_help(std::string_view help);

/// The options of a summary, in the order of their short names. They point into it.
std::vector<Option> read_summary(std::string_view summary);

/// The values that a summary allows for one option.
std::vector<std::string_view> allowed_values(std::string_view summary, std::string_view long_name);

}  // namespace shim
