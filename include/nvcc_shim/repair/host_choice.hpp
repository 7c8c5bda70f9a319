#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/facts.hpp"

// Which host compiler a line uses.

namespace shim {

/// A compiler as people write it: perhaps quoted, behind a launcher, or followed by flags.
struct HostCommand {
  std::string program;
  Words flags;
};

HostCommand read_host_command(const std::string& text, const Facts& facts);

/// The -ccbin value that nvcc acts on for this line, or "gcc".
std::string own_host_choice(const CommandLine& line, const Facts& facts);

/// The compiler that nvcc runs for a -ccbin value, which may be a directory.
HostCompiler compiler_for(const std::string& ccbin, const Facts& facts);

/// The C++ driver that goes with a C driver, as g++-12 with gcc-12. Nothing for any other name.
std::optional<std::string> cxx_driver_for(std::string_view path);

}  // namespace shim
