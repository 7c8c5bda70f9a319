#pragma once

#include <span>

#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// The stages in their order. Each is a folder of src/repair/rules, with one file for each of its rules.
enum class Stage : char {
  /// Recover the words that were meant. One repair can uncover the next, so these run until the line settles.
  words,
  /// Say them in the terms of this release.
  release,
  /// Send each to the right tool.
  tools,
  /// Fit the build to this toolkit and machine.
  machine,
  /// Change nothing, and explain what is still wrong.
  hints
};

struct Rule {
  /// Stable: users write it in the `skip` setting.
  std::string_view name;
  Stage stage;
  /// What it writes is valid without help from a later rule, since any rule may be skipped.
  Changes (*find_changes)(const CommandLine&, const Facts&);
};

std::span<const Rule> all_rules();
std::vector<std::string_view> rule_names();

/// Applies `rules` to `line` in order, and returns what they did.
Changes repair(CommandLine& line, const Facts& facts, std::span<const Rule> rules = all_rules());

}  // namespace shim
