#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/driver/json.hpp"

// What `doctor` and `diagnose` tell the user.

namespace shim {

struct Finding {
  enum class Severity : char { note, warning, error };

  /// Stable, for scripts.
  std::string_view id;
  Severity severity = Severity::error;
  std::string text;
  /// The command that mends it.
  std::string fix;
  /// The line of output that showed it, if any.
  std::string evidence{};
};

using Findings = std::vector<Finding>;

Json findings_json(const Findings& findings);
std::string findings_text(const Findings& findings);

/// `nvcc-shim run` with these flags, and a stand-in for the user's build command.
std::string run_with(std::string_view flags);

/// Builds with the best installed toolkit that passes `test`, or else installs the release `otherwise`.
std::string switch_toolkit(const Context& context, const std::function<bool(const Toolkit&)>& test, Version otherwise);

/// The release to install for this hardware.
Version release_for(const Hardware& hardware);

}  // namespace shim
