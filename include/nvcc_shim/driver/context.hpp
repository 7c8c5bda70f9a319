#pragma once

#include "nvcc_shim/advice/needs.hpp"
#include "nvcc_shim/settings/sources.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"
#include "nvcc_shim/toolkits/toolkit_choice.hpp"
#include "nvcc_shim/views/installation.hpp"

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
  /// What a toolkit must satisfy to serve the GPUs, the driver, the C library and the active PyTorch.
  Needs needs() const;
  Policy policy() const;

  /// Names the build's command, from which `pytorch` learns which Python it runs.
  void set_build_command(Words command);
  /// The PyTorch that the build would use. Finding it starts Python, so nothing is found until a command is set,
  /// and a call as nvcc sets none.
  const std::optional<PyTorch>& pytorch() const;
  /// For a caller that knows already.
  void set_pytorch(const std::optional<PyTorch>& pytorch) { pytorch_.emplace(pytorch); }
  /// The view that a build uses in place of its toolkit's own, as under `fix`. Empty if there is none.
  const Path& project_view() const { return project_view_; }
  void set_project_view(Path view) { project_view_ = std::move(view); }

  ToolkitWishes wishes() const;

  /// The toolkit of a call as nvcc. Throws Error.
  ToolkitChoice toolkit_for_call() const { return choose_toolkit(wishes(), finder_); }

  /// The toolkit of a whole build, which may be of another major version than the one on PATH. Throws Error.
  ToolkitChoice toolkit_for_build() const;

 private:
  Installation installation_;
  Settings settings_;
  ProbeCache cache_;
  ToolkitFinder finder_;
  std::optional<Words> build_command_;
  Path project_view_;
  mutable std::optional<std::optional<PyTorch>> pytorch_;
  mutable std::optional<Hardware> local_hardware_;
  mutable std::optional<Hardware> target_hardware_;
};

}  // namespace shim
