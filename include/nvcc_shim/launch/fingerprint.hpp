// A compiler cache in front of the shim sees the same compiler whatever the toolkit and the settings. These tell it
// what decides the output.
#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// What ccache goes by when it is given no check.
std::string size_and_time(const Path& file);

/// Everything outside its arguments that decides what the shim builds, as lines of text.
Words fingerprint_of(const Context& context, const Toolkit& toolkit);

/// The variables that have ccache and sccache take this into account.
Variables compiler_cache_variables(const Context& context, const Toolkit& toolkit);

}  // namespace shim
