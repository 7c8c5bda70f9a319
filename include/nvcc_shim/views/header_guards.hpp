// A toolkit that lacks a library silently takes its header from /usr/local/include or /usr/include, even when that is
// of another major version. A guard is a header of the same name that warns and then includes the system's.
//
// Compilers search C_INCLUDE_PATH and CPLUS_INCLUDE_PATH after every directory of the command line and before the
// system's. So a guard is reached only when nothing else has the header, and no command line changes.
#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/os/environment.hpp"

namespace shim {

/// Those two variables with the guards for `toolkit` last, in place of any others. Writes the guards on first use.
/// It is empty, at the cost of two failed system calls, if the system's directories have no CUDA headers.
Variables header_guard_variables(const Toolkit& toolkit);

}  // namespace shim
