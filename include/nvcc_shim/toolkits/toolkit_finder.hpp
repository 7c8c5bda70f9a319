#pragma once

#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// The variables that name a toolkit's root, in order of precedence.
inline constexpr const char* kRootVariables[] = {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"};

/// A toolkit, and the program on PATH that leads to it.
struct PathToolkit {
  Path program;
  Toolkit toolkit;
};

/// The toolkits that a choice is made among.
class ToolkitSource {
 public:
  virtual ~ToolkitSource() = default;

  /// The toolkit at a root, a bin directory or an nvcc. A view stands for the toolkit that it shows.
  virtual std::optional<Toolkit> at(const Path& place) const = 0;

  /// The first real nvcc on PATH.
  virtual std::optional<PathToolkit> first_on_path() const = 0;

  /// Every toolkit in the usual places, in the store, on PATH or named by a variable. The newest comes first, and of
  /// one release the one with most libraries.
  virtual const std::vector<Toolkit>& installed() const = 0;
};

/// Finds the toolkits of this machine. It looks only once, so a later installation needs a new finder.
class ToolkitFinder final : public ToolkitSource {
 public:
  /// `search`, if not empty, replaces the usual places. `prefix` is the shim's own.
  ToolkitFinder(const ProbeCache& cache, const Words& search, Path prefix)
      : cache_(cache), search_(search.begin(), search.end()), prefix_(std::move(prefix)) {}

  std::optional<Toolkit> at(const Path& place) const override;
  std::optional<PathToolkit> first_on_path() const override;
  const std::vector<Toolkit>& installed() const override;

  /// The root, version and architectures of each installed toolkit, for advice in warnings. It costs a call one read of
  /// the cache, and may miss a toolkit that was installed in an unusual place within the last minute.
  std::vector<Toolkit> for_advice() const;

  const ProbeCache& cache() const { return cache_; }

 private:
  Paths candidate_programs() const;
  Answer list_for_advice(Validity& validity) const;

  const ProbeCache& cache_;
  Paths search_;
  Path prefix_;
  mutable std::optional<std::vector<Toolkit>> installed_;
};

/// A sentence that names each toolkit, for error messages.
std::string list_toolkits(const std::vector<Toolkit>& toolkits);

}  // namespace shim
