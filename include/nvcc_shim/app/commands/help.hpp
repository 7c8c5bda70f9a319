#pragma once

#include "nvcc_shim/app/commands/table.hpp"

namespace shim {

std::string general_help();
std::string command_help(const CommandInfo& command);

}  // namespace shim
