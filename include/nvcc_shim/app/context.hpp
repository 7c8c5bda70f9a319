#pragma once

#include "nvcc_shim/app/settings_sources.hpp"
#include "nvcc_shim/machine/installation.hpp"
#include "nvcc_shim/machine/toolkit_choice.hpp"

namespace shim {

/// The installation, the settings, and the machine as they describe it. Nothing is probed until it is asked for.
class Context {
 public:
  /// Throws Error for a bad setting.
  explicit Context(Installation installation, const Flags& flags = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const Installation& installation() const { return installation_; }
  const Settings& settings() const { return settings_; }
  const ProbeCache& cache() const { return cache_; }
  const ToolkitFinder& finder() const { return finder_; }

  /// What nvidia-smi finds on this machine.
  const Hardware& local_hardware() const;
  /// What the build is for: the `gpus` and `driver` settings, or else the local hardware.
  const Hardware& target_hardware() const;

  bool legacy() const;
  bool wants_legacy_view(const Toolkit& toolkit) const { return legacy() && toolkit.version >= kFirstWithRemovals; }
  Policy policy() const;
  ToolkitWishes wishes() const;

  /// The toolkit of a call as nvcc. Throws Error.
  ToolkitChoice toolkit_for_call() const { return choose_toolkit(wishes(), finder_); }

  /// The toolkit of a whole build, which may be of another major version than the one on PATH. Throws Error.
  ToolkitChoice toolkit_for_build(const Words& command) const;

 private:
  Installation installation_;
  Settings settings_;
  ProbeCache cache_;
  ToolkitFinder finder_;
  mutable std::optional<Hardware> local_hardware_;
  mutable std::optional<Hardware> target_hardware_;
};

}  // namespace shim
