// Remedies for source that was written for an older toolkit or compiler.
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/diagnosis/source/header_search.hpp"
#include "nvcc_shim/diagnosis/source/source_text.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// The toolkit of a log that is not from this machine may be unknown.
bool may_be_at_least(Version release, const Situation& situation) {
  return !situation.toolkit || situation.version() >= release;
}

/// A toolkit of an earlier major version than `release`.
Remedy toolkit_before(Version release, const Situation& situation) {
  return situation.toolkit_between({}, {release.major - 1, 9});
}

Remedy toolkit_before_this_one(const Situation& situation) {
  return toolkit_before(situation.toolkit ? situation.version() : kFirstWithRemovals, situation);
}

/// Whether the file that a line of output complains about says `using namespace std`.
bool uses_namespace_std(const Clue& clue, const Project& project) {
  const std::string ending = "/" + Path(clue.line.substr(0, clue.line.find_first_of("(:"))).filename().string();
  return std::ranges::any_of(project.files_ending_in({ending}),
                             [](const Path& path) { return contains(read_source(path), "using namespace std"); });
}

/// The header for each clue that has one, by the clue's name.
std::map<std::string, std::string> headers_for(const Clues& clues, const Situation& situation) {
  std::map<std::string, std::string> headers;
  Words standard_names;
  for (const Clue& clue : clues) {
    if (starts_with_any(clue.name, {"thrust::", "cub::", "cuda::"})) {
      const auto header = situation.toolkit ? toolkit_header_for(clue.name, *situation.toolkit) : std::nullopt;
      if (header) headers[clue.name] = *header;
    } else if (clue.name.starts_with("std::")) {
      standard_names.push_back("std::" + std::string(before(after(clue.name, "::"), "::")));
    } else if (!contains(clue.name, "::") && !contains(clue.line, "implicit")) {
      standard_names.push_back(clue.name);
      if (uses_namespace_std(clue, situation.project)) standard_names.push_back("std::" + clue.name);
    }
  }
  for (const auto& [name, header] : standard_headers_for(standard_names)) {
    for (const Clue& clue : clues) {
      const bool is_its = clue.name == name || clue.name.starts_with(name + "::") || "std::" + clue.name == name;
      if (is_its) headers.try_emplace(clue.name, header);
    }
  }
  return headers;
}

}  // namespace

void remedies::collect_restored(std::string_view feature, const Situation& situation, const Clues& clues,
                                Clues& restored, Remedies& remedies) {
  const auto list = read_file(situation.context.installation().compat_dir() / feature / "names.txt", size_t{64} << 10);
  if (!list) return;
  const auto names = split(list->text, "\n");
  for (const Clue& clue : clues) {
    const auto is_part_of_clue = [&](std::string_view name) {
      if (clue.kind == Clue::Kind::text) return !find_identifier(clue.line, name).empty();
      return has(split(clue.name, ":"), name);
    };
    if (std::ranges::none_of(names, is_part_of_clue)) continue;
    restored.push_back(clue);
    append_once(remedies, Remedy::add_feature(std::string(feature)));
  }
}

const Toolkit* remedies::toolkit_that_compiles(const Situation& situation) {
  if (!situation.compiles_with || !situation.toolkit) return nullptr;
  std::vector<const Toolkit*> candidates;
  for (const Toolkit& toolkit : situation.context.finder().installed()) {
    if (toolkit.version != situation.version() && suits(toolkit, situation.needs)) candidates.push_back(&toolkit);
  }
  for (size_t i = 0; i < candidates.size(); ++i) {
    // They are sorted by version. Each trial costs a compile, so only the ends of each major version get one.
    const auto has_same_major = [&](size_t other) {
      return other < candidates.size() && candidates[other]->version.major == candidates[i]->version.major;
    };
    const bool is_between_others = i > 0 && has_same_major(i - 1) && has_same_major(i + 1);
    if (!is_between_others && situation.compiles_with(*candidates[i])) return candidates[i];
  }
  return nullptr;
}

Options remedies::texture_references(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithoutTextureReferences, situation)) return {{Remedy::use_shim()}};
  return {{Remedy::add_feature("texture-references")}, {toolkit_before(kFirstWithoutTextureReferences, situation)}};
}

Options remedies::old_warps(const Situation& situation, Clues& /*clues*/) {
  const Remedy feature = Remedy::add_feature("old-warps");
  if (situation.toolkit && has_lock_step_warps(situation.toolkit->archs)) return {{feature}};
  const Remedy toolkit = situation.toolkit_between({}, kLastWithLockStepWarps);
  if (toolkit.is_by_hand()) return {{toolkit}};
  return {{toolkit, feature}};
}

Options remedies::legacy(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithRemovals, situation)) return {{Remedy::use_shim()}};
  return {{Remedy::change_setting("legacy", "true")}, {toolkit_before(kFirstWithRemovals, situation)}};
}

Options remedies::before_cuda_13(const Situation& situation, Clues& /*clues*/) {
  return {{toolkit_before(kFirstWithRemovals, situation)}};
}

Options remedies::old_standard(const Situation& situation, Clues& clues) {
  // `legacy` raises the standard for just the files that need it, but only where nvcc compiles them.
  Options options;
  if (may_be_at_least(kFirstWithRemovals, situation)) options.push_back({Remedy::change_setting("legacy", "true")});
  const int year = leading_number(after(clues.front().line, "at least C++")).value_or(17);
  options.push_back({Remedy::add_feature(fmt::format("standard:{}", year))});
  return options;
}

Options remedies::restored_library_name(const Situation& situation, Clues& clues) {
  Clues of_thrust;
  Clues of_cub;
  for (const Clue& clue : clues) {
    // A name that the toolkit still declares only lacks its #include.
    const bool is_name = clue.kind == Clue::Kind::unknown_name;
    if (is_name && situation.toolkit && toolkit_header_for(clue.name, *situation.toolkit)) continue;
    (clue.name.starts_with("thrust") ? of_thrust : of_cub).push_back(clue);
  }
  clues.clear();
  Remedies features;
  collect_restored("thrust-names", situation, of_thrust, clues, features);
  collect_restored("cub-names", situation, of_cub, clues, features);
  return {features, {toolkit_before_this_one(situation)}};
}

Options remedies::removed_library_name(const Situation& situation, Clues& /*clues*/) {
  if (const Toolkit* proven = toolkit_that_compiles(situation)) {
    return {{Remedy::use_toolkit(proven->root, proven->version)}};
  }
  const Remedy older = toolkit_before_this_one(situation);
  const bool has_failed_its_trial = situation.compiles_with && older.kind == Remedy::Kind::use_toolkit;
  if (has_failed_its_trial) return {};
  return {{older}};
}

Options remedies::missing_include(const Situation& situation, Clues& clues) {
  const auto headers = headers_for(clues, situation);
  std::erase_if(clues, [&](const Clue& clue) { return !headers.contains(clue.name); });
  Remedies includes;
  for (const Clue& clue : clues) {
    const std::string& header = headers.at(clue.name);
    // nvcc writes FILE(LINE), and the host compilers FILE:LINE.
    const bool from_host_compiler = contains(clue.line, ": error") && !contains(clue.line, "): error");
    const bool is_of_toolkit = contains(header, "/");
    const std::string_view feature = is_of_toolkit && from_host_compiler ? "host-include" : "include";
    append_once(includes, Remedy::add_feature(fmt::format("{}:{}", feature, header)));
  }
  return {includes};
}

Options remedies::moved_headers(const Situation& situation, Clues& clues) {
  if (situation.toolkit) {
    const Path& directory = situation.toolkit->cccl_dir;
    std::erase_if(clues, [&](const Clue& clue) { return directory.empty() || !path_exists(directory / clue.name); });
  }
  return {{Remedy::change_setting("legacy", "true")}};
}

Options remedies::old_nvtx(const Situation& situation, Clues& clues) {
  if (!situation.toolkit || situation.provides(clues.front().name)) return {};
  Remedies remedies{Remedy::add_feature("nvtx")};
  if (!situation.provides("nvtx3/nvToolsExt.h")) remedies.push_back(Remedy::add_library("nvtx", situation.version()));
  // CMake 4 has no target for it with a newer toolkit, whatever files there are.
  return {remedies, {situation.toolkit_between({}, kLastWithOldNvtx)}};
}

Options remedies::driver_typedefs(const Situation& situation, Clues& /*clues*/) {
  if (!may_be_at_least(kFirstWithRemovals, situation)) return {};
  return {{Remedy::add_feature("driver-typedefs")}};
}

}  // namespace shim
