// Files from an earlier build that the build tool takes to be up to date. It goes by dates, and knows no settings.
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

std::optional<Clue> is_of_another_system(const Situation& situation, const Product& product) {
  // A build may compile for another processor on purpose.
  if (situation.tool != nullptr || product.origin || !product.is_used || product.binary.kind != Binary::Kind::foreign) {
    return std::nullopt;
  }
  return Clue{Clue::Kind::fact, product.name(), ""};
}

/// A feature that is on now, and without which the product's code does not fit the rest.
std::optional<std::string> lacking_feature(const Situation& situation, const Product& product) {
  for (const auto& entry : situation.context.policy().features.for_files(product.sources).entries) {
    const Feature& feature = *find_feature(entry);
    if (feature.outdates.empty() || situation.version() < feature.since) continue;
    if (product.origin && has(product.origin->features, entry)) continue;
    const auto is_affected = [&](const std::string& symbol) { return matches_name(feature.outdates, symbol); };
    if (feature.outdates == "*" || std::ranges::any_of(product.binary.undefined_symbols, is_affected)) return entry;
  }
  return std::nullopt;
}

bool has_other_tools(const Situation& situation, const Product& product) {
  if (situation.toolkit && product.origin && !product.origin->tools.empty()) {
    return product.origin->tools != tools_of(*situation.toolkit, situation.context.settings(), situation.in_force);
  }
  if (product.binary.runtime_major) return *product.binary.runtime_major != situation.version().major;
  // An object does not say whose headers it was compiled with.
  return situation.plain_toolkit_differs && !product.binary.is_loaded();
}

std::optional<Clue> is_out_of_date(const Situation& situation, const Product& product) {
  if (situation.tool != nullptr || product.sources.empty()) return std::nullopt;
  if (has_other_tools(situation, product)) {
    return Clue{Clue::Kind::fact, product.name(), product.name() + " was built with another toolkit or compiler"};
  }
  const auto feature = product.binary.is_loaded() ? std::nullopt : lacking_feature(situation, product);
  if (!feature) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(),
              fmt::format("{} was built without the feature {}", product.name(), *feature)};
}

}  // namespace

Menders stale_objects_menders() {
  return {{.id = "foreign-object",
           .sentence = "{} came with the project, and was built for another system or processor.",
           .examine = is_of_another_system,
           .stops_builds = true},
          {.id = "stale-objects",
           .sentence = "What is left from before does not fit the rest of the build: {}.",
           .examine = is_out_of_date,
           .severity = Finding::Severity::warning}};
}

}  // namespace shim
