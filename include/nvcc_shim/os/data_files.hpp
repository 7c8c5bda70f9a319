// The directory in which the shim keeps what builds go on using: views, the store, scripts and headers.
#pragma once

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// `$XDG_DATA_HOME/nvcc-shim`. Empty when there is no home directory.
Path data_home();
/// The same for a caller that cannot do without it. Throws Error.
Path data_directory();

/// Gives the file of this name in that directory this text, unless it has it already. Returns its path. Throws Error.
Path write_data_file(const Path& name, std::string_view text, unsigned mode = 0644);

}  // namespace shim
