#pragma once

#include "nvcc_shim/cli/command_table.hpp"

namespace shim {

std::string general_help();
std::string command_help(const CommandInfo& command);

}  // namespace shim
