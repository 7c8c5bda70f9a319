// The known failures of CUDA builds and programs. docs/troubleshooting.md has a row for each.
#pragma once

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/diagnosis/log/clue.hpp"

namespace shim {

struct Situation;

/// Ways to mend a problem, in order of preference. Each is a set of remedies that act together.
using Options = std::vector<Remedies>;

struct Problem {
  /// Stable: it is the id of a finding in JSON.
  std::string_view id;
  /// For the user. {} stands for the names that its clues gave.
  std::string_view sentence;
  /// Its signatures: patterns for whole lines, and blank-separated globs for the names in each kind of clue.
  std::vector<std::string_view> lines{};
  std::string_view unknown_names{};
  std::string_view missing_files{};
  std::string_view missing_symbols{};
  /// Whether it makes the compiler report further errors that mean nothing, so that later problems are not looked for.
  bool causes_other_errors = false;
  /// What mends it under any facts, if it has no `options`.
  Remedy remedy{};
  /// Takes the clues that match. It removes those that are not this problem under the facts at hand, and gives the
  /// options for the rest. With no clue or no option left, the problem does not apply.
  Options (*options)(const Situation& situation, Clues& clues) = nullptr;

  bool matches(const Clue& clue) const;
};

/// In order of precedence: a clue belongs to the first problem that applies.
const std::vector<Problem>& all_problems();

}  // namespace shim
