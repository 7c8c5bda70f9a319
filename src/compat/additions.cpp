#include "nvcc_shim/compat/additions.hpp"

#include "nvcc_shim/compat/written_headers.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// Whether a line links a shared library that `directory` has, as -lNAME or by a path.
bool names_library_in(const Path& directory, const Words& words) {
  for (const auto& word : words) {
    for (const std::string_view part : split(word, ",=")) {
      std::string file(base_name(part));
      if (part.starts_with("-l"))
        file = part.starts_with("-l:") ? part.substr(3) : fmt::format("lib{}.so", part.substr(2));
      if (part == "shared") file = "libcudart.so";
      if (contains(file, ".so") && path_exists(directory / file)) return true;
    }
  }
  return false;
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
  // nvcc looks there by itself.
  if (features.has("moved-headers") && language == Language::cxx && !toolkit.cccl_dir.empty()) {
    append(additions.host_flags, Words{"-isystem", toolkit.cccl_dir});
  }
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
  for (const auto& name : features.parameters("link")) additions.libraries.push_back("-l" + name);

  const bool uses_cuda = names_library_in(cuda, words) || names_library_in(cuda, additions.libraries);
  if (features.has("run-path") && uses_cuda) additions.linker_words.push_back(fmt::format("-rpath={}", cuda));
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
