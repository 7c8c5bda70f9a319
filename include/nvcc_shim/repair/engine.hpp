#pragma once

#include <span>

#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

struct Rule {
  /// Stable: users write it in the `skip` setting.
  std::string_view name;
  Changes (*find_changes)(const CommandLine&, const Facts&);
  /// A rule that recovers words can uncover work for earlier ones, so these run until the line settles.
  bool recovers_words = false;
};

std::span<const Rule> all_rules();
std::vector<std::string_view> rule_names();

/// Applies `rules` to `line` in order, and returns what they did.
Changes repair(CommandLine& line, const Facts& facts, std::span<const Rule> rules = all_rules());

}  // namespace shim
