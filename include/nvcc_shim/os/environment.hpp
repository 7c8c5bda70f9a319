#pragma once

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// A variable's value; empty when it is unset.
std::string_view env(const char* name);

/// A variable to set, or with no value to remove.
struct Variable {
  std::string name;
  std::optional<std::string> value;
};

using Variables = std::vector<Variable>;

void set_variables(const Variables& variables);

/// `$variable/nvcc-shim`, or `$HOME/fallback/nvcc-shim`. Empty when neither is an absolute path.
std::string xdg_directory(const char* variable, std::string_view fallback);

std::string host_name();
/// As `uname -m` prints it.
std::string host_processor();

}  // namespace shim
