#pragma once

#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// If `findings` call for a download, adds what the project's files show that it will need as well, so that one
/// question covers it all. A toolkit that is to be fetched becomes one that suits the source. A build that needs no
/// download is left to speak for itself.
void foresee(Findings& findings, const Words& command, const Situation& situation);

}  // namespace shim
