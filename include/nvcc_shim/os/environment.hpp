#pragma once

#include <functional>

#include "nvcc_shim/text/path.hpp"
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

/// A variable such as PATH with `first` before its present entries, and without those that `is_outdated`.
Variable with_first(const char* name, const Paths& first, const std::function<bool(const Path&)>& is_outdated);

/// `$variable/nvcc-shim`, or `$HOME/fallback/nvcc-shim`. Empty when neither is an absolute path.
std::string xdg_directory(const char* variable, std::string_view fallback);

std::string host_name();
/// As `uname -m` prints it.
std::string host_processor();

}  // namespace shim
