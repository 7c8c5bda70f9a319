// The command line of gcc, g++ or clang, or of one of the programs that gcc runs for its steps.
#pragma once

#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/driver/call_files.hpp"

namespace shim {

struct HostLine : CallFiles {
  enum class Tool : char { driver, compiler_step, assembler_step, linker_step };

  Tool tool = Tool::driver;
  /// Nothing if it compiles no C or C++.
  std::optional<Language> language{};
  bool only_preprocesses = false;
};

/// `command` starts with the program. Files of arguments, as in @FILE, are read.
HostLine read_host_line(const Words& command);

}  // namespace shim
