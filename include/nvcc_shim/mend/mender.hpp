// A mender knows one problem: how it shows, what mends it, and how to say it. docs/troubleshooting.md has a row for
// each.
#pragma once

#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/mend/log/clue.hpp"

namespace shim {

struct Situation;
struct Product;

/// Ways to mend a problem, in order of preference. Each is a set of remedies that act together.
using Options = std::vector<Remedies>;

struct Mender {
  /// Stable: it is the id of a finding in JSON.
  std::string_view id;
  /// For the user. {} stands for the names that its clues gave.
  std::string_view sentence;

  /// Its signatures in a failure: patterns for whole lines, and blank-separated globs for the names in each kind of
  /// clue.
  std::vector<std::string_view> lines{};
  std::string_view unknown_names{};
  std::string_view missing_files{};
  std::string_view missing_symbols{};
  /// Whether it makes the compiler report further errors that mean nothing, so that later problems are not looked for.
  bool causes_other_errors = false;
  /// Whether it applies only where no other mender has a remedy. With no signature, it then takes any error.
  bool is_last_resort = false;
  /// Whether the error is another problem's once this one's remedy is in force.
  bool needs_new_remedy = false;

  /// Its evidence in a file that was built without complaint, if there is any.
  std::optional<Clue> (*examine)(const Situation& situation, const Product& product) = nullptr;
  /// An error means that the product certainly does not work.
  Finding::Severity severity = Finding::Severity::error;
  /// Whether Python could not import the product.
  bool stops_import = false;
  /// Whether a product with this fault may be why a build fails.
  bool stops_builds = false;

  /// What mends it under any facts, if it has no `options`.
  Remedy remedy{};
  /// Takes the clues that match. It removes those that are not this problem under the facts at hand, and gives the
  /// options for the rest. With no clue or no option left, the problem does not apply.
  Options (*options)(const Situation& situation, Clues& clues) = nullptr;

  bool matches(const Clue& clue) const;
};

using Menders = std::vector<Mender>;

/// In order of precedence: a clue belongs to the first mender that applies.
const Menders& all_menders();

}  // namespace shim
