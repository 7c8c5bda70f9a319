// Which releases of CUDA have a name, header or symbol. The table is include/compat/common/releases.txt.
#pragma once

#include "nvcc_shim/mend/log/clue.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// Keeps the clues whose name this toolkit is known to be too new for. The remedy is a toolkit that has all of those.
Remedy older_release_with(Clues& clues, const Situation& situation);
/// The same for the names that it is too old for.
Remedy newer_release_with(Clues& clues, const Situation& situation);
/// The same for the names that it is either too new or too old for.
Remedy other_release_with(Clues& clues, const Situation& situation);

}  // namespace shim
