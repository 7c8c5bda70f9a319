#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/views/installation.hpp"

namespace shim {

/// The directories with the headers and libraries that were added to a toolkit. Each list is empty if there are none.
struct AddedLibraries {
  Paths include_dirs;
  Paths library_dirs;
};

/// Through a view, what its joined roots add. Outside one, what the store adds, in a tree of links that this keeps up
/// to date. With nothing added it costs one failed system call.
AddedLibraries added_libraries(const Toolkit& toolkit, const Installation& installation);

}  // namespace shim
