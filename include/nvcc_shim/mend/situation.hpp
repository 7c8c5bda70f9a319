#pragma once

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/inspect/loading.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/project.hpp"

namespace shim {

/// The facts under which a failure is judged.
struct Situation {
  const Context& context;
  const Project& project;
  /// The toolkit that the build used, or would use. Nothing if there is none.
  std::optional<Toolkit> toolkit;
  /// What any other toolkit must satisfy.
  Needs needs;
  /// The settings that the build already had.
  Recipe in_force;
  /// Whether it is known to have run under `run` or `fix`.
  bool ran_through_shim = false;
  /// Whether it is known to have compiled no CUDA source through the shim.
  bool never_compiled = false;
  /// If there is no toolkit, the message that says why.
  std::string why_no_toolkit{};
  /// The call that is being judged, if this is inside one.
  Tool* tool = nullptr;
  /// Remedies that were tried and did not help.
  Remedies refuted{};
  /// What the user's own shell would load a product into.
  Process plain_shell{};
  /// Whether a build without the shim would have used another toolkit.
  bool plain_toolkit_differs = false;

  /// 0.0 if there is no toolkit.
  Version version() const { return toolkit ? toolkit->version : Version(); }
  bool is_on(std::string_view feature) const { return context.policy().features.has(feature); }
  bool uses_pytorch() const;
  /// Whether the call at hand succeeds with another toolkit or host compiler. It is tried, and writes nothing.
  bool is_mended_by(const Remedy& remedy) const;

  /// Whether a header or library is in a toolkit or has been added to it.
  bool provides(const Toolkit& other, std::string_view file) const;
  bool provides(std::string_view file) const { return toolkit && provides(*toolkit, file); }
  /// The remedy for the toolkit that suits the needs, within a range of releases.
  Remedy toolkit_between(Version oldest, Version newest) const;
  Remedy suitable_toolkit() const { return toolkit_between(needs.oldest, needs.newest); }
};

/// Text that differs whenever the tools that compile would.
std::string tools_of(const Toolkit& toolkit, const Settings& settings, const Recipe& recipe);

/// The situation of a build with the settings of `context`.
Situation situation_of(const Context& context, const Project& project);

}  // namespace shim
