#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// The variables that name a toolkit's root, in order of precedence.
inline constexpr const char* kRootVariables[] = {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"};

/// A toolkit, and the program on PATH that leads to it.
struct PathToolkit {
  std::string program;
  Toolkit toolkit;
};

/// Finds the toolkits of this machine.
class ToolkitFinder {
 public:
  /// `search`, if not empty, replaces the usual places. `prefix` is the shim's own.
  ToolkitFinder(const ProbeCache& cache, Words search, std::string prefix)
      : cache_(cache), search_(std::move(search)), prefix_(std::move(prefix)) {}

  /// The toolkit at a root, a bin directory or an nvcc. A view stands for the toolkit that it shows.
  std::optional<Toolkit> at(const std::string& place) const;

  /// The first real nvcc on PATH.
  std::optional<PathToolkit> first_on_path() const;

  /// Every toolkit in the usual places, on PATH or named by a variable, newest first.
  const std::vector<Toolkit>& installed() const;

  /// The root, version and architectures of each installed toolkit, for advice in warnings. It costs a call one read of
  /// the cache, and may miss a toolkit that was installed in an unusual place within the last minute.
  std::vector<Toolkit> for_advice() const;

  const ProbeCache& cache() const { return cache_; }

 private:
  Words candidate_roots() const;

  const ProbeCache& cache_;
  Words search_;
  std::string prefix_;
  mutable std::optional<std::vector<Toolkit>> installed_;
};

/// One line for each toolkit, for error messages.
std::string list_toolkits(const std::vector<Toolkit>& toolkits);

}  // namespace shim
