#include "nvcc_shim/compat/additions.hpp"

#include "nvcc_shim/compat/include_prelude.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {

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
  if (const auto prelude = include_prelude(features)) additions.pre_includes.push_back(*prelude);
  for (const auto& year : features.parameters("standard")) {
    additions.oldest_standard = std::max(additions.oldest_standard, parse_number(year).value_or(0));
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
