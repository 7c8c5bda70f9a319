#include "nvcc_shim/mend/project.hpp"

#include "nvcc_shim/driver/probes.hpp"
#include "nvcc_shim/mend/log/toolkit_paths.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"

namespace shim {
namespace {

constexpr size_t kMaxListedFiles = 200'000;
constexpr size_t kMaxBuildFiles = 500;

bool belongs_to_no_project(const Path& directory) {
  if (is_one_of(directory.filename().native(), {".git", ".hg", ".svn", ".cache", ".local", "node_modules"})) {
    return true;
  }
  if (is_one_of(directory.native(), {"/proc", "/sys", "/dev", "/usr"})) return true;
  return path_exists(directory / "pyvenv.cfg") || path_exists(directory / "conda-meta");
}

void add_files_below(const Path& directory, Words& files) {
  std::error_code unreadable;
  std::filesystem::directory_iterator entry(directory, unreadable);
  for (; !unreadable && entry != std::filesystem::directory_iterator(); entry.increment(unreadable)) {
    if (files.size() == kMaxListedFiles) return;
    std::error_code vanished;
    if (entry->is_symlink(vanished) || !entry->is_directory(vanished)) {
      files.push_back(entry->path());
    } else if (!belongs_to_no_project(entry->path())) {
      add_files_below(entry->path(), files);
    }
  }
}

bool is_build_file(std::string_view name) {
  const std::string lowered = to_lower_copy(std::string(name));
  return starts_with_any(lowered, {"makefile", "gnumakefile", "make.", "sconstruct"}) ||
         is_one_of(name, {"CMakeLists.txt", "setup.py", "configure", "meson.build"}) ||
         is_one_of(Path(name).extension().native(), {".mk", ".mak", ".sh", ".config"});
}

}  // namespace

Project::Project(const Words& command, const Path& directory)
    : words_(words_of_command(command)), directories_{directory} {}

void Project::add_directory(const Path& directory) {
  if (std::ranges::any_of(directories_, [&](const Path& other) { return is_within(directory, other); })) return;
  if (belongs_to_no_project(directory) || directory.parent_path() == "/") return;
  directories_.push_back(directory);
  forget_files();
}

const Words& Project::files() const {
  if (files_) return *files_;
  Words& files = files_.emplace();
  for (const Path& directory : directories_) add_files_below(directory, files);
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

void Project::forget_files() {
  files_.reset();
  by_name_.reset();
}

Paths Project::files_ending_in(Names suffixes) const {
  Paths found;
  for (const auto& path : files()) {
    if (std::ranges::any_of(suffixes, [&](auto suffix) { return path.ends_with(suffix); })) found.emplace_back(path);
  }
  return found;
}

Paths Project::by_name(const std::string& name) const {
  if (!by_name_) {
    auto& index = by_name_.emplace();
    for (const Path& source : files_ending_in({".cu", ".c", ".cc", ".cpp", ".cxx", ".C"})) {
      if (!belongs_to_probe(source)) index[std::string(before(source.filename().native(), "."))].push_back(source);
    }
    for (const Path& object : files_ending_in({".o"})) index[object.filename()].push_back(object);
  }
  const auto found = by_name_->find(name);
  return found == by_name_->end() ? Paths() : found->second;
}

Paths Project::sources_of(const Path& file, const Binary& binary) const {
  std::set<std::string> stems = binary.source_stems;
  stems.emplace(before(file.filename().native(), "."));
  Paths sources;
  for (const auto& stem : stems) append(sources, by_name(stem));
  return sources;
}

bool Project::changes_directory() const {
  const auto leaves = [](const std::string& word) {
    return word == "cd" || starts_with_any(word, {"-C", "--directory"});
  };
  return std::ranges::any_of(words_, leaves);
}

Paths Project::hard_coded_roots() const {
  // The command may be a script too.
  Paths roots = usual_roots_in(join(words_, "\n"));
  size_t files_read = 0;
  for (const auto& path : files()) {
    const auto name = base_name(path);
    if (name != "CMakeCache.txt" && !is_build_file(name)) continue;
    if (++files_read > kMaxBuildFiles) break;
    ToolkitPaths stored;
    if (name == "CMakeCache.txt") find_toolkit_paths(read_text(path), stored);
    for (const Path& root : name == "CMakeCache.txt" ? stored.called : usual_roots_in(read_text(path))) {
      append_once(roots, root);
    }
  }
  return roots;
}

Paths Project::empty_submodules() const {
  Paths empty;
  for (Path top = directory(); top.has_relative_path(); top = top.parent_path()) {
    const std::string list = read_text(top / ".gitmodules");
    for (const auto line : split(list, "\r\n")) {
      const auto path = trim(after(line, "="));
      const Path folder = (top / trim(path, "/")).lexically_normal();
      // A submodule that was removed may still be listed, but then has no folder.
      const bool is_empty = is_within(folder, top) && directory_exists(folder) && names_in(folder).empty();
      if (trim(before(line, "=")) == "path" && is_empty) empty.push_back(folder);
    }
    if (!list.empty() || path_exists(top / ".git")) break;
  }
  return empty;
}

}  // namespace shim
