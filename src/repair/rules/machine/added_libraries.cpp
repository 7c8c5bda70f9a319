// Libraries such as cuBLAS that were added to the toolkit from elsewhere. They are searched after the project's
// directories and the toolkit's, and before the system's, which may hold those of another release.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/link_search.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// The position after the last option of one kind, or the front if there is none.
size_t after_last(Id id, const CommandLine& line) { return line.has(id) ? line.all(id).back() + 1 : line.front(); }

/// nvcc puts -isystem directories after every -I, the toolkit's included.
void add_header_dirs(const CommandLine& line, const Facts& facts, Change& change) {
  Words named;
  for (const size_t i : line.all(Id::system_include)) append(named, paths_of(line[i], line));
  Words words;
  for (const Path& directory : facts.policy.added_include_dirs) {
    if (!has(named, directory.native())) append(words, Words{"-isystem", path_value(directory)});
  }
  if (!words.empty()) change.insert(after_last(Id::system_include, line), std::move(words));
}

/// Whether the link takes a library from one of the added directories, once they are searched.
bool links_added_library(const CommandLine& line, const Facts& facts) {
  Words earlier = project_library_dirs(line);
  earlier.push_back(facts.toolkit.library_dir);
  for (const std::string& name : library_names(line)) {
    const auto holds_it = [&](const Path& directory) { return has_library(directory, name, facts); };
    if (std::ranges::any_of(facts.policy.added_library_dirs, holds_it) && std::ranges::none_of(earlier, holds_it)) {
      return true;
    }
  }
  return false;
}

void add_library_dirs(const CommandLine& line, const Facts& facts, Change& change) {
  // nvcc puts the toolkit's directory after every -L, so it is named here to stay ahead.
  Words words{"-L" + path_value(facts.toolkit.library_dir)};
  for (const Path& directory : facts.policy.added_library_dirs) words.push_back("-L" + path_value(directory));
  change.insert(after_last(Id::library_path, line), std::move(words));
  if (phase_of(line) != Phase::link) return;

  // Every directory gets a run path, since one added library may need another. The project's own come first.
  for (const Path& directory : facts.policy.added_library_dirs) {
    const auto run_path = linker_argument(fmt::format("-rpath={}", directory));
    if (run_path) change.insert(after_last(Id::xlinker, line), {*run_path});
  }
}

}  // namespace

Changes rules::added_libraries(const CommandLine& line, const Facts& facts) {
  const Policy& policy = facts.policy;
  if (policy.added_include_dirs.empty() && policy.added_library_dirs.empty()) return {};
  const Phase phase = phase_of(line);
  if (phase == Phase::query || input_count(line) == 0) return {};

  Change change{Effect::setting, fmt::format("named the libraries that were added to {}", name_of(facts.toolkit))};
  if (compiles_cuda(line) || line.has(Id::host_source) || line.has(Id::language)) add_header_dirs(line, facts, change);
  const bool links = phase == Phase::link || phase == Phase::device_link;
  if (links && links_added_library(line, facts)) add_library_dirs(line, facts, change);
  return if_any(std::move(change));
}

}  // namespace shim
