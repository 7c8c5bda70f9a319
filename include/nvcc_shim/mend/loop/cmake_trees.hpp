// CMake stores the compilers and libraries that it found, and never looks again.
#pragma once

#include "nvcc_shim/mend/loop/attempt.hpp"
#include "nvcc_shim/mend/project.hpp"

namespace shim {

/// The CMake trees that an attempt configured or built in.
Paths trees_in_use(const Attempt& attempt, const Project& project);

/// The source directory of the CMake tree in `directory`; empty if there is none.
Path source_of_tree(const Path& directory);

/// Whether a tree holds a configuration that failed, or that leads past `view`: another nvcc, none, or another machine.
bool is_configured_without(const Path& view, const Path& tree);

/// Whether a tree found no CUDA compiler, or one of another release than `toolkit`.
bool is_configured_for_other_than(Version toolkit, const Path& tree);

/// The tree's cache with the user's options, and without the tools and libraries that CMake found. Empty if nothing of
/// it is of use here.
/// It gets `toolchain` as its toolchain file, unless that is empty or it has one.
std::string cache_without_findings(const Path& tree, const Path& toolchain = {});

}  // namespace shim
