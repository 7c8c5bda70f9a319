#include "nvcc_shim/diagnosis/advise.hpp"

#include "nvcc_shim/diagnosis/problems.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// "a", "a and b", or "a, b and 3 more".
std::string names_of(const Clues& clues) {
  constexpr size_t kMaxNames = 3;
  Words names;
  for (const Clue& clue : clues) {
    append_once(names, clue.kind == Clue::Kind::text ? "x.type() in AT_DISPATCH" : clue.name);
  }
  if (names.size() <= kMaxNames) return join_as_list(names);
  return fmt::format("{}, {} and {} more", names[0], names[1], names.size() - 2);
}

bool ran_with_toolkit(const Path& root, const Situation& situation) {
  if (!situation.ran_through_shim || !situation.toolkit) return false;
  // A log may name a toolkit that is unknown here. `situation.toolkit` is then only this machine's default.
  const auto named = situation.in_force.settings.find("toolkit");
  const bool names_root = named != situation.in_force.settings.end() && directory_exists(Path(named->second) / "bin");
  return is_same_file(names_root ? Path(named->second) : situation.toolkit->root, root);
}

Remedies new_ones_of(Remedies remedies, const Situation& situation) {
  std::erase_if(remedies, [&](const Remedy& remedy) { return !is_new(remedy, situation); });
  return remedies;
}

/// The best option that is new. If the best one is in force already, the build may be going round the shim, and
/// mending that comes before the next option.
Remedies choose(const Options& options, const LogEvidence& log, const Situation& situation) {
  for (const Remedies& option : options) {
    Remedies remedies = new_ones_of(option, situation);
    const bool needs_person = !remedies.empty() && remedies.back().is_by_hand();
    if (needs_person) return remedies;
    append(remedies, mounts_for(option, log.paths, situation, remedies.empty() || situation.never_compiled));
    if (!remedies.empty()) return remedies;
  }
  return {};
}

}  // namespace

bool is_new(const Remedy& remedy, const Situation& situation) {
  using enum Remedy::Kind;
  const Settings& settings = situation.context.settings();
  switch (remedy.kind) {
    case use_shim:
      return !situation.ran_through_shim;
    case change_setting:
      // `only` serves the target GPUs too.
      if (remedy.name == "arch-mode" && settings.arch_mode() == ArchMode::only) return false;
      return settings.text_of(remedy.name) != remedy.value;
    case add_feature:
      return !has(settings.compat(), remedy.name);
    case use_toolkit:
      return !ran_with_toolkit(remedy.name, situation);
    case set_variable:
    case mount:
      return Recipe(situation.in_force).add(remedy);
    case add_library:
    case install_toolkit:
    case by_hand:
      break;
  }
  return true;
}

Remedies mounts_for(const Remedies& remedies, const ToolkitPaths& paths, const Situation& situation,
                    bool looks_in_project) {
  const bool switches = std::ranges::any_of(remedies, &Remedy::changes_toolkit);
  const auto needs_view = [](const Remedy& remedy) {
    return remedy.name == "legacy" || remedy.kind == Remedy::Kind::add_library;
  };
  const bool view_differs = switches || std::ranges::any_of(remedies, needs_view);

  Paths roots = paths.called;
  for (const Path& root : paths.searched) {
    const bool is_the_toolkit = situation.toolkit && is_same_file(root, situation.toolkit->root);
    if (view_differs || !is_the_toolkit) append_once(roots, root);
  }
  if (switches || looks_in_project) {
    for (const Path& root : situation.project.hard_coded_roots()) append_once(roots, root);
  }
  Remedies mounts;
  for (const Path& root : roots) {
    if (is_replaceable_root(root)) mounts.push_back(Remedy::mount(root));
  }
  return new_ones_of(mounts, situation);
}

Findings advise(const LogEvidence& log, Situation situation) {
  Findings findings;
  Clues unexplained = log.clues;
  for (const Problem& problem : all_problems()) {
    Clues clues;
    std::ranges::copy_if(unexplained, std::back_inserter(clues),
                         [&](const Clue& clue) { return problem.matches(clue); });
    if (clues.empty()) continue;
    const Options options = problem.options != nullptr ? problem.options(situation, clues) : Options{{problem.remedy}};
    if (clues.empty() || options.empty()) continue;

    const Remedies remedies = choose(options, log, situation);
    // nvcc rejected a line that did pass through the shim, so that line is the project's own error.
    if (problem.id == "bypassed-shim" && remedies.empty()) continue;
    findings.push_back({problem.id, Finding::Severity::error,
                        replace_all_copy(std::string(problem.sentence), "{}", names_of(clues)), remedies,
                        clues.front().line});

    if (problem.causes_other_errors) break;
    std::erase_if(unexplained,
                  [&](const Clue& clue) { return std::ranges::find(clues, clue.line, &Clue::line) != clues.end(); });
    // A later problem must not undo a step down to an older toolkit.
    for (const Remedy& remedy : remedies) {
      if (remedy.changes_toolkit() && remedy.version < situation.version()) situation.needs.newest = remedy.version;
    }
  }
  return findings;
}

}  // namespace shim
