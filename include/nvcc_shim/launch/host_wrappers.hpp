// Scripts called gcc, g++ and so on, which put the shim in front of a build's host compilers. Each names its real
// compiler by its path, so none can find itself. A build tree may store a script's path: outside a build with features,
// the script only passes the line on.
#pragma once

#include <map>

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/os/environment.hpp"

namespace shim {

/// Writes a script of each name that runs those words and its own arguments. Returns their directory. Throws Error.
Path write_scripts(const std::map<std::string, Words>& scripts);

/// Writes the scripts, and returns PATH, CC and CXX so that they lead to them. Throws Error.
Variables host_wrapper_variables(const Context& context);

}  // namespace shim
