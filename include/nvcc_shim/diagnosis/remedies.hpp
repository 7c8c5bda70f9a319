// For each row of the table of problems, when it applies and what mends it. See Problem::options.
#pragma once

#include "nvcc_shim/diagnosis/problems.hpp"
#include "nvcc_shim/diagnosis/situation.hpp"

namespace shim::remedies {

// Old source.
Options texture_references(const Situation& situation, Clues& clues);
Options old_warps(const Situation& situation, Clues& clues);
Options legacy(const Situation& situation, Clues& clues);
Options before_cuda_13(const Situation& situation, Clues& clues);
Options old_standard(const Situation& situation, Clues& clues);
Options restored_library_name(const Situation& situation, Clues& clues);
Options removed_library_name(const Situation& situation, Clues& clues);
Options missing_include(const Situation& situation, Clues& clues);
Options moved_headers(const Situation& situation, Clues& clues);
Options old_nvtx(const Situation& situation, Clues& clues);
Options driver_typedefs(const Situation& situation, Clues& clues);

// The toolchain and the machine.
Options through_shim(const Situation& situation, Clues& clues);
Options no_nvcc(const Situation& situation, Clues& clues);
Options host_compiler(const Situation& situation, Clues& clues);
Options gcc_11(const Situation& situation, Clues& clues);
Options new_glibc(const Situation& situation, Clues& clues);
Options missing_library(const Situation& situation, Clues& clues);
Options driver_library(const Situation& situation, Clues& clues);
Options lto_library(const Situation& situation, Clues& clues);
Options sccache_architectures(const Situation& situation, Clues& clues);
Options code_for_gpu(const Situation& situation, Clues& clues);
Options old_driver(const Situation& situation, Clues& clues);
Options shim_error(const Situation& situation, Clues& clues);
Options cmake_native(const Situation& situation, Clues& clues);
Options fewer_jobs(const Situation& situation, Clues& clues);
Options other_dependency(const Situation& situation, Clues& clues);
Options empty_submodule(const Situation& situation, Clues& clues);

// PyTorch.
Options torch_toolkit(const Situation& situation, Clues& clues);
Options torch_architectures(const Situation& situation, Clues& clues);
Options torch_host_compiler(const Situation& situation, Clues& clues);
Options torch_isolation(const Situation& situation, Clues& clues);
Options torch_standard(const Situation& situation, Clues& clues);
Options torch_restored_name(const Situation& situation, Clues& clues);

/// Adds to `restored` the clues whose name is in the list in the folder of `feature`, and if there are any, adds the
/// feature to `remedies`.
void collect_restored(std::string_view feature, const Situation& situation, const Clues& clues, Clues& restored,
                      Remedies& remedies);

Remedy name_the_gpu();
Remedies without_build_isolation();

/// Another installed toolkit with which the compile that failed succeeds, if that can be tried.
const Toolkit* toolkit_that_compiles(const Situation& situation);

/// The newest installed C++ compiler that the toolkit supports and, for gcc, that is no newer than `newest_gcc`.
std::optional<HostCompiler> supported_compiler(const Situation& situation, int newest_gcc = 999);

}  // namespace shim::remedies
