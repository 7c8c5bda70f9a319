// Remedies, and questions about them, that several menders share.
#pragma once

#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// The toolkit of a log that is not from this machine may be unknown.
bool may_be_at_least(Version release, const Situation& situation);

/// A toolkit of an earlier major version than `release`.
Remedy toolkit_before(Version release, const Situation& situation);

/// Another installed toolkit with which the call that failed succeeds, if that can be tried.
const Toolkit* toolkit_that_compiles(const Situation& situation);

/// The newest installed C++ compiler that the toolkit supports and, for gcc, that is no newer than `newest_gcc`.
std::optional<HostCompiler> supported_compiler(const Situation& situation, int newest_gcc = 999);

/// Adds to `restored` the clues whose name is in the list in the folder of `feature`, and if there are any, adds the
/// feature to `remedies`.
void collect_restored(std::string_view feature, const Situation& situation, const Clues& clues, Clues& restored,
                      Remedies& remedies);

/// Whether a missing file comes with NVIDIA's driver, or with any part of CUDA.
bool is_of_the_driver(const Clue& clue);
bool is_of_cuda(const Clue& clue, const Situation& situation);

/// The feature `entry` for the sources of the call at hand, or for what it links. Without a call, it is for all files.
Remedies for_these_sources(std::string_view entry, const Situation& situation);
Remedies for_this_output(std::string_view entry, const Situation& situation);

Remedy name_the_gpu();
/// For a file of the project's own that it does not have.
Remedy ask_the_author();
Remedies without_build_isolation();
Options code_for_gpu(const Situation& situation, Clues& clues);

}  // namespace shim
