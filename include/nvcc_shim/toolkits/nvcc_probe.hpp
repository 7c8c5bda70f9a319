#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// Set while the shim probes a program. A shim that sees it only says what it is, so that no probe can loop.
inline constexpr const char* kProbeVariable = "NVCC_SHIM_INTERNAL_PROBE";
inline constexpr std::string_view kProbeAnswer = "this nvcc is nvcc-shim";

/// A call of nvcc that the user's flag variables do not affect.
Command nvcc_command(const Path& nvcc, const Words& arguments);

/// The header that checks the host compiler. It moved into crt/ with CUDA 9.
Path host_config_of(const Path& include_dir);

/// The toolkit behind an nvcc, a symlink or a wrapper script. Nothing if `path` is no program, or leads to the shim or
/// to a compiler cache.
std::optional<Toolkit> inspect_nvcc(const Path& path, const ProbeCache& cache);

}  // namespace shim
