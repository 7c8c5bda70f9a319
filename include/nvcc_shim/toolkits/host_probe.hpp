#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// Asks the compiler that `toolkit`'s nvcc would run for a name or path.
HostCompiler inspect_host_compiler(const std::string& name, const Toolkit& toolkit, const ProbeCache& cache);

/// The installed C++ compilers that may build for `processor`: g++ newest first, the store's, clang++, then conda's.
Words find_host_compilers(const std::string& processor, const Toolkit& toolkit);

}  // namespace shim
