#pragma once

#include "nvcc_shim/cli/command.hpp"

namespace shim {

struct CommandOption {
  const char* name;
  /// Empty for an option with no value.
  std::string_view placeholder;
  /// Empty for an option that only the shim passes to itself.
  std::string_view help;
};

struct CommandInfo {
  enum class Operands : char { none, optional_one, one, several, command_line, optional_command_line };

  std::string_view name;
  std::string_view usage;
  std::string_view summary;
  std::string_view examples;
  std::vector<CommandOption> options;
  Operands operands;
  int (*run)(const Context&, const Request&);

  bool takes_command_line() const { return operands >= Operands::command_line; }
};

const std::vector<CommandInfo>& command_table();

}  // namespace shim
