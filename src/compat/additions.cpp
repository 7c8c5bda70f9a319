#include "nvcc_shim/compat/additions.hpp"

#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/compat/project_paths.hpp"
#include "nvcc_shim/compat/written_headers.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// Whether a line links a shared library that `directory` has, as -lNAME or by a path.
bool names_library_in(const Path& directory, const Words& words) {
  for (const auto& word : words) {
    for (const std::string_view part : split(word, ",=")) {
      std::string file(base_name(part));
      if (part.starts_with("-l")) {
        file = part.starts_with("-l:") ? part.substr(3) : fmt::format("lib{}.so", part.substr(2));
      }
      if (part == "shared") file = "libcudart.so";
      if (contains(file, ".so") && path_exists(directory / file)) return true;
    }
  }
  return false;
}

bool is_linked_from(const Path& directory, const Words& words, const LinkAdditions& additions) {
  return names_library_in(directory, words) || names_library_in(directory, additions.libraries);
}

/// `name` is what -l takes, or the file name of an archive that the line names too early.
void add_library(const std::string& name, const Words& words, LinkAdditions& additions) {
  const auto archive = std::ranges::find_if(words, [&](const std::string& word) { return base_name(word) == name; });
  if (name.ends_with(".a") && archive != words.end()) {
    append(additions.libraries, Words{"-L" + directory_of(*archive).native(), "-l:" + name});
  } else {
    additions.libraries.push_back((name.ends_with(".a") && !name.starts_with(':') ? "-l:" : "-l") + name);
  }
}

/// Only a product that uses a package gets a run path to it.
void add_package(const Path& directory, const Words& words, LinkAdditions& additions) {
  if (!is_linked_from(directory, words, additions)) return;
  additions.libraries.push_back("-L" + directory.native());
  additions.linker_words.push_back(fmt::format("-rpath={}", directory));
  // The package may need a newer C++ library than the compiler's. The loader finds that by the run path.
  if (path_exists(directory / "libstdc++.so.6")) additions.linker_words.emplace_back("--allow-shlib-undefined");
}

/// A feature's linker script may stand for libraries of the toolkit, so its folder counts too.
bool links_cuda_library(const Features& features, const Words& words, const LinkAdditions& additions) {
  const auto is_used = [&](const Path& directory) { return is_linked_from(directory, words, additions); };
  return is_used(features.cuda_libraries) || std::ranges::any_of(feature_library_dirs(features), is_used);
}

}  // namespace

Additions additions_for(const Features& features, Language language, const Toolkit& toolkit) {
  Additions additions;
  for (const Feature& feature : all_features()) {
    if (!features.has(feature.name) || toolkit.version < feature.since) continue;
    if (feature.has_headers) {
      const Path folder = features.folder_of(feature.name);
      additions.include_dirs.push_back(folder);
      if (language == Language::cuda && path_exists(folder / "prelude.h")) {
        additions.pre_includes.push_back(folder / "prelude.h");
      }
    }
    append(additions.nvcc_defaults, split(feature.nvcc_defaults, " "));
    append(additions.nvcc_flags, split(feature.nvcc_flags, " "));
    append(additions.host_flags, split(language == Language::c ? feature.c_flags : feature.cxx_flags, " "));
  }
  // In front of a legacy view, its headers go straight to the toolkit's, past any folder that comes later.
  std::stable_partition(additions.include_dirs.begin(), additions.include_dirs.end(),
                        [&](const Path& folder) { return folder != features.folder_of("removed-names"); });
  for (const Path& prefix : package_prefixes(features)) {
    additions.host_flags.push_back(fmt::format("-isystem{}/include", prefix));
  }
  for (const Path& folder : last_include_dirs(features)) {
    additions.host_flags.push_back(fmt::format("-idirafter{}", folder));
  }
  for (const auto& set : features.parameters("instructions")) additions.host_flags.push_back("-m" + set);
  for (const auto& year : features.parameters("dialect")) additions.dialect = year;
  if (const auto prelude = include_prelude(features)) additions.pre_includes.push_back(*prelude);
  for (const auto& year : features.parameters("standard")) {
    additions.oldest_standard = std::max(additions.oldest_standard, parse_number(year).value_or(0));
  }
  return additions;
}

LinkAdditions link_additions_for(const Features& features, const Words& words) {
  LinkAdditions additions;
  const Path& cuda = features.cuda_libraries;
  for (const Feature& feature : all_features()) {
    if (features.has(feature.name)) append(additions.driver_flags, split(feature.link_flags, " "));
  }
  for (const Path& directory : feature_library_dirs(features)) additions.libraries.push_back("-L" + directory.native());
  if (features.has("link")) additions.libraries.push_back("-L" + cuda.native());
  if (features.has("driver-stub")) {
    additions.libraries.push_back(fmt::format("-L{}/stubs", cuda));
    additions.linker_words.push_back(fmt::format("-rpath-link={}", cuda.parent_path() / kNamedStubs));
  }
  for (const auto& name : features.parameters("link")) add_library(name, words, additions);
  for (const Path& prefix : package_prefixes(features)) add_package(prefix / "lib", words, additions);
  if (features.has("run-path") && links_cuda_library(features, words, additions)) {
    additions.linker_words.push_back(fmt::format("-rpath={}", cuda));
  }
  return additions;
}

Paths feature_library_dirs(const Features& features) {
  Paths directories;
  for (const auto& entry : features.entries) {
    const Path directory = features.directory / entry / "lib";
    if (directory_exists(directory)) directories.push_back(directory);
  }
  return directories;
}

bool is_older_standard(std::string_view name, int year) {
  static constexpr std::pair<std::string_view, int> kOtherNames[] = {{"98", 3},  {"0x", 11}, {"1y", 14},
                                                                     {"1z", 17}, {"2a", 20}, {"2b", 23}};
  const auto number = after(name, "++");
  for (const auto& [other_name, its_year] : kOtherNames) {
    if (number == other_name) return its_year < year;
  }
  return parse_number(number).value_or(year) < year;
}

}  // namespace shim
