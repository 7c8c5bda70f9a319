// What `doctor`, `diagnose` and `fix` tell the user.
#pragma once

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/text/json.hpp"

namespace shim {

struct Mender;

struct Finding {
  enum class Severity : char { note, warning, error };

  /// Stable, for scripts.
  std::string id;
  Severity severity = Severity::error;
  std::string text;
  /// What mends it, all together. Empty if everything that is known has been tried.
  Remedies remedies;
  /// The line of output or of source that showed it, if any.
  std::string evidence{};
  /// Whether it is a fault of files that were built without complaint.
  bool is_of_products = false;
  bool was_mended_in_call = false;
  /// Whether no clue points to its remedy, so that only success bears that out.
  bool is_guess = false;
  /// Null for a finding that no mender made, or that was read from the ledger.
  const Mender* mender = nullptr;

  /// Whether it has remedies, and the shim can carry out all of them.
  bool can_be_mended() const { return !remedies.empty() && std::ranges::none_of(remedies, &Remedy::is_by_hand); }
  bool needs_download() const { return std::ranges::any_of(remedies, &Remedy::downloads); }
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

/// What the remedies do, as clauses. Files that are made again are counted if there are many.
Words steps_of(const Findings& findings);

/// What mends one finding: a command, or else a sentence.
std::string fix_of(const Finding& finding, const Build& build);

Json findings_json(const Findings& findings, const Build& build);

/// A finding's text and evidence, and what a person must do about it, as the lines of a message.
std::string message_of(const Finding& finding);

/// For standard output. With a `build`, each finding ends with its own command.
std::string findings_text(const Findings& findings, const std::optional<Build>& build);

}  // namespace shim
