#include "nvcc_shim/mend/situation.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

bool Situation::provides(const Toolkit& other, std::string_view file) const {
  return shim::provides(context, other, file);
}

bool Situation::uses_pytorch() const {
  return tool != nullptr ? tool->call().includes_pytorch() : project.uses_pytorch();
}

bool Situation::is_mended_by(const Remedy& remedy) const {
  const auto other = remedy.changes_toolkit() ? context.finder().at(remedy.name) : toolkit;
  if (tool == nullptr || !other) return false;
  Recipe recipe = in_force;
  if (!remedy.changes_toolkit()) recipe.add(remedy);
  return tool->succeeds_in_trial(Context(context.installation(), {recipe.settings.begin(), recipe.settings.end()}),
                                 *other);
}

std::string tools_of(const Toolkit& toolkit, const Settings& settings, const Recipe& recipe) {
  Words parts{toolkit.full_version, settings.text(Setting::host_compiler)};
  for (const char* name : {"CC", "CXX"}) {
    parts.push_back(recipe.variables.contains(name) ? recipe.variables.at(name) : "");
  }
  return join(parts, ";");
}

Remedy Situation::toolkit_between(Version oldest, Version newest) const {
  Needs narrowed = needs;
  narrowed.oldest = std::max(needs.oldest, oldest);
  narrowed.newest = std::min(needs.newest, newest);
  return toolkit_remedy(narrowed, context.finder().installed());
}

Situation situation_of(const Context& context, const Project& project) {
  Situation situation{context, project, std::nullopt, context.needs(), Recipe()};
  situation.in_force.settings = context.settings().flags();
  try {
    situation.toolkit = context.toolkit_for_build().toolkit;
  } catch (const Error& error) {
    situation.why_no_toolkit = error.what();
  }
  return situation;
}

}  // namespace shim
