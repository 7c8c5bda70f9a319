// The command line of gcc, g++ or clang, or of one of the programs that gcc runs for its steps.
#pragma once

#include "nvcc_shim/compat/additions.hpp"

namespace shim {

struct HostLine {
  enum class Tool : char { driver, compiler_step, assembler_step, linker_step };

  Tool tool = Tool::driver;
  /// Nothing if it compiles no C or C++.
  std::optional<Language> language{};
  bool links = false;
  bool only_preprocesses = false;
  Paths sources{};
  /// The other files that it names, such as objects and libraries.
  Paths inputs{};
  Paths outputs{};
  Paths include_dirs{};
  Paths library_dirs{};
  Words library_names{};
};

/// `command` starts with the program. Files of arguments, as in @FILE, are read.
HostLine read_host_line(const Words& command);

}  // namespace shim
