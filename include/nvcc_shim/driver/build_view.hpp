// The view that a whole build uses, as the settings and the Python environment decide it.
#pragma once

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// The site-packages of the build's PyTorch, if it has NVIDIA's wheels for the toolkit's major version. Otherwise
/// empty.
Path wheels_to_join(const Context& context, const Toolkit& toolkit);

/// The path of the view itself. Nothing is created. `toolkit.nvcc` may be another path to
/// the toolkit's nvcc than the one it was found at. Throws Error.
Path view_for(const Context& context, const Toolkit& toolkit);

/// Creates or mends that view. Throws Error.
Path ensure_view_for(const Context& context, const Toolkit& toolkit);

/// The directory of the toolkit's libraries to which a program may have a run path. A project's view will not do,
/// since it may come to show another toolkit. Throws Error.
Path lasting_libraries(const Context& context, const Toolkit& toolkit);

/// Whether a header or library, such as cublas_v2.h or libcublas.so, is in the toolkit or in a root that is joined
/// to it.
bool provides(const Context& context, const Toolkit& toolkit, std::string_view file);

}  // namespace shim
