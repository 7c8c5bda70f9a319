// What `doctor`, `diagnose` and `fix` tell the user.
#pragma once

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/text/json.hpp"

namespace shim {

struct Finding {
  enum class Severity : char { note, warning, error };

  /// Stable, for scripts.
  std::string_view id;
  Severity severity = Severity::error;
  std::string text;
  /// What mends it, all together. Empty if everything that is known has been tried.
  Remedies remedies;
  /// The line of output or of source that showed it, if any.
  std::string evidence{};
};

using Findings = std::vector<Finding>;

/// A build's command as shell text, and the settings that it already has.
struct Build {
  /// The stand-in for a command that is not known.
  static constexpr std::string_view kUnknown = "make";

  Recipe in_force{};
  std::string command{kUnknown};
};

/// The command that builds with the remedies of all `findings`. Empty if only a person can act on them.
std::string next_command(const Findings& findings, const Build& build);

/// What mends one finding: a command, or else a sentence.
std::string fix_of(const Finding& finding, const Build& build);

Json findings_json(const Findings& findings, const Build& build);

/// A finding's text and evidence, and what a person must do about it, as the lines of a message.
std::string message_of(const Finding& finding);

/// For standard output. With a `build`, each finding ends with its own command.
std::string findings_text(const Findings& findings, const std::optional<Build>& build);

}  // namespace shim
