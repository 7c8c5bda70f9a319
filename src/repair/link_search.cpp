#include "nvcc_shim/repair/link_search.hpp"

namespace shim {

Words library_names(const CommandLine& line) {
  Words names;
  for (const size_t i : line.all(Id::library)) append(names, paths_of(line[i], line));
  for (const size_t i : line.all({Id::xlinker, Id::xcompiler, Id::unknown})) {
    for (const auto item : split(line[i].id == Id::unknown ? line[i].word : line[i].value, ", ")) {
      if (item.starts_with("-l")) names.emplace_back(item.substr(2));
    }
  }
  return names;
}

Words project_library_dirs(const CommandLine& line) {
  Words directories;
  for (const size_t i : line.all(Id::library_path)) append(directories, paths_of(line[i], line));
  return directories;
}

bool has_library(const Path& directory, std::string_view name, const Facts& facts) {
  if (name.starts_with(':')) return facts.files.exists(directory / name.substr(1));
  return facts.files.exists(directory / fmt::format("lib{}.so", name)) ||
         facts.files.exists(directory / fmt::format("lib{}.a", name));
}

}  // namespace shim
