#include "nvcc_shim/mend/advise.hpp"

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// "a", "a and b", or "a, b and 3 more".
std::string names_of(const Clues& clues) {
  constexpr size_t kMaxNames = 3;
  Words names;
  for (const Clue& clue : clues) {
    append_once(names, clue.name);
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
Remedies choose(const Options& options, const ToolkitPaths& paths, const Situation& situation) {
  for (const Remedies& option : options) {
    if (std::ranges::any_of(option, [&](const Remedy& remedy) { return has(situation.refuted, remedy); })) continue;
    Remedies remedies = new_ones_of(option, situation);
    const bool needs_person = !remedies.empty() && remedies.back().is_by_hand();
    if (!needs_person && situation.tool == nullptr) {
      append(remedies, mounts_for(option, paths, situation, remedies.empty() || situation.never_compiled));
    }
    if (!remedies.empty()) return remedies;
  }
  return {};
}

Options options_of(const Mender& mender, const Situation& situation, Clues& clues) {
  if (clues.empty()) return {};
  const Options options = mender.options != nullptr ? mender.options(situation, clues) : Options{{mender.remedy}};
  return clues.empty() ? Options() : options;
}

Finding finding_of(const Mender& mender, const Clues& clues, Remedies remedies) {
  Finding finding{std::string(mender.id), mender.severity,
                  replace_all_copy(std::string(mender.sentence), "{}", names_of(clues)), std::move(remedies),
                  clues.front().line};
  finding.mender = &mender;
  return finding;
}

bool shapes_objects(const Remedy& remedy) {
  return acts_in_call(remedy) && (remedy.kind != Remedy::Kind::add_feature || !find_feature(remedy.name)->is_for_links);
}

/// Takes the clues that `mender` explains out of `unexplained`.
std::optional<Finding> consult(const Mender& mender, const LogEvidence& log, const Situation& situation,
                               Clues& unexplained) {
  Clues clues;
  std::ranges::copy_if(unexplained, std::back_inserter(clues), [&](const Clue& clue) { return mender.matches(clue); });
  const Options options = options_of(mender, situation, clues);
  if (options.empty()) return std::nullopt;
  Remedies remedies = choose(options, log.paths, situation);
  if (remedies.empty() && (mender.is_last_resort || mender.needs_new_remedy)) return std::nullopt;

  // What the linker refuses lies in objects that other calls compiled.
  if (situation.tool != nullptr && log.has_failed_link && std::ranges::any_of(remedies, shapes_objects)) {
    for (const Path& input : situation.tool->call().inputs) remedies.push_back(Remedy::remake(input));
  }
  std::erase_if(unexplained,
                [&](const Clue& clue) { return std::ranges::find(clues, clue.line, &Clue::line) != clues.end(); });
  Finding finding = finding_of(mender, clues, remedies);
  finding.is_guess = clues.front().kind == Clue::Kind::first_error && !log.has_failed_link;
  return finding;
}

/// For products that earlier calls made. A remedy reaches them only if they are made again.
Remedies remedies_for_files(const Options& options, const std::vector<const Product*>& products,
                            const ToolkitPaths& paths, const Situation& situation) {
  if (std::ranges::none_of(products, &Product::can_be_remade)) return {};
  // A build that stays clear of hard-coded paths needs no mount, whatever its files name.
  const bool needs_no_mount = paths.called.empty() && std::ranges::none_of(options.front(), &Remedy::changes_toolkit);
  Remedies remedies = needs_no_mount ? new_ones_of(options.front(), situation) : choose(options, paths, situation);
  if (std::ranges::any_of(remedies, &Remedy::is_by_hand)) return remedies;
  const bool changes_settings = !remedies.empty();
  for (const Product* product : products) {
    if (product->can_be_remade && (changes_settings || !product->was_remade)) {
      remedies.push_back(Remedy::remake(product->file));
    }
  }
  return remedies;
}

}  // namespace

bool is_new(const Remedy& remedy, const Situation& situation) {
  using enum Remedy::Kind;
  if (has(situation.refuted, remedy)) return false;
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
    case add_package:
      return !has(settings.compat(), "package:" + remedy.name);
    case use_toolkit:
      return !ran_with_toolkit(remedy.name, situation);
    case set_variable:
    case mount:
      return Recipe(situation.in_force).add(remedy);
    case remake:
    case reconfigure:
    case fetch_submodule:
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
  const bool view_differs =
      switches || std::ranges::find(remedies, Remedy::Kind::add_library, &Remedy::kind) != remedies.end();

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

bool acts_in_call(const Remedy& remedy) {
  if (remedy.kind == Remedy::Kind::add_feature) return !find_feature(remedy.name)->is_for_tools;
  return remedy.kind == Remedy::Kind::change_setting && is_one_of(remedy.name, {"legacy", "arch-mode"});
}

Findings advise(const LogEvidence& log, Situation situation) {
  Findings findings;
  Clues unexplained = log.clues;
  for (const Mender& mender : all_menders()) {
    const auto finding = mender.is_last_resort ? std::nullopt : consult(mender, log, situation, unexplained);
    if (!finding) continue;
    findings.push_back(*finding);
    if (mender.causes_other_errors) break;
    // A later problem must not undo a step down to an older toolkit.
    for (const Remedy& remedy : finding->remedies) {
      if (remedy.changes_toolkit() && remedy.version < situation.version()) situation.needs.newest = remedy.version;
    }
  }
  if (std::ranges::any_of(findings, [](const Finding& finding) { return !finding.remedies.empty(); })) return findings;

  if (!log.first_error.empty()) unexplained.push_back({Clue::Kind::first_error, "", log.first_error});
  for (const Mender& mender : all_menders()) {
    if (const auto finding = mender.is_last_resort ? consult(mender, log, situation, unexplained) : std::nullopt) {
      return {*finding};
    }
  }
  return findings;
}

Findings examine(const Products& products, const ToolkitPaths& paths, const Situation& situation) {
  Findings findings;
  for (const Mender& mender : all_menders()) {
    if (mender.examine == nullptr) continue;
    Clues clues;
    std::vector<const Product*> faulty;
    for (const Product& product : products) {
      // A file that this build neither uses nor makes is none of its business, unless it certainly does not work.
      const bool is_past_mending = !product.can_be_remade || product.was_remade;
      if (!product.is_used && is_past_mending && mender.severity != Finding::Severity::error) continue;
      const auto clue = mender.examine(situation, product);
      if (!clue) continue;
      clues.push_back(*clue);
      faulty.push_back(&product);
    }
    const Options options = options_of(mender, situation, clues);
    if (options.empty()) continue;
    findings.push_back(finding_of(mender, clues,
                                  situation.tool != nullptr ? choose(options, paths, situation)
                                                            : remedies_for_files(options, faulty, paths, situation)));
    findings.back().is_of_products = situation.tool == nullptr;
    if (std::ranges::none_of(faulty, &Product::is_used)) findings.back().severity = Finding::Severity::warning;
  }
  return findings;
}

}  // namespace shim
