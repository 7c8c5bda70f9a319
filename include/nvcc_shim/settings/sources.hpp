#pragma once

#include "nvcc_shim/settings/settings.hpp"

namespace shim {

/// A flag's name and value.
using Flags = std::vector<std::pair<std::string, std::string>>;

/// The settings files that are read, most important first, whether or not they exist.
Words settings_files(const std::string& prefix);

/// Applies the text of the settings file at `path`. Throws Error.
void apply_settings_file(Settings& settings, std::string_view text, const std::string& path);

/// Files, then variables, then flags, each beating the one before. `last_file`, if not empty, beats the other files.
/// Throws Error.
Settings load_settings(const std::string& prefix, const Flags& flags, const std::string& last_file = "");

/// A warning for each variable that is nearly the name of a setting.
Words misspelt_variables();

}  // namespace shim
