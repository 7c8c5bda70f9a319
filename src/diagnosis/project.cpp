#include "nvcc_shim/diagnosis/project.hpp"

#include "nvcc_shim/diagnosis/log/toolkit_paths.hpp"
#include "nvcc_shim/diagnosis/source/source_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"

namespace shim {
namespace {

constexpr size_t kMaxListedFiles = 200'000;
constexpr size_t kMaxBuildFiles = 500;

std::string text_of(const Path& path) {
  const auto file = read_file(path, size_t{1} << 20);
  return file ? file->text : "";
}

bool belongs_to_no_project(const Path& directory) {
  if (is_one_of(directory.filename().native(), {".git", ".hg", ".svn", ".cache", ".local", "node_modules"})) {
    return true;
  }
  if (is_one_of(directory.native(), {"/proc", "/sys", "/dev", "/usr"})) return true;
  return path_exists(directory / "pyvenv.cfg") || path_exists(directory / "conda-meta");
}

void add_files_below(const Path& directory, FileList& list) {
  std::error_code unreadable;
  std::filesystem::directory_iterator entry(directory, unreadable);
  for (; !unreadable && entry != std::filesystem::directory_iterator(); entry.increment(unreadable)) {
    if (list.paths.size() == kMaxListedFiles) list.is_complete = false;
    if (!list.is_complete) return;
    std::error_code vanished;
    if (entry->is_symlink(vanished) || !entry->is_directory(vanished)) {
      list.paths.push_back(entry->path());
    } else if (!belongs_to_no_project(entry->path())) {
      list.paths.push_back(entry->path() / "");
      add_files_below(entry->path(), list);
    }
  }
}

bool imports_torch(const Path& script) {
  const std::string text = text_of(script);
  return std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
    return starts_with_any(trim(line), {"import ", "from "}) && !find_identifier(line, "torch").empty();
  });
}

bool is_build_file(std::string_view name) {
  const std::string lowered = to_lower_copy(std::string(name));
  return starts_with_any(lowered, {"makefile", "gnumakefile", "make.", "sconstruct"}) ||
         is_one_of(name, {"CMakeLists.txt", "setup.py", "configure", "meson.build"}) ||
         is_one_of(Path(name).extension().native(), {".mk", ".mak", ".sh", ".config"});
}

}  // namespace

FileList list_files(const Paths& directories) {
  FileList list;
  for (const Path& directory : directories) add_files_below(directory, list);
  std::ranges::sort(list.paths);
  return list;
}

Project::Project(const Words& command) : words_(words_of_command(command)), directories_{real_path(".")} {
  // Only a word in these places names a directory of the project; another may be an install prefix or a toolkit.
  for (size_t i = 1; i < words_.size(); ++i) {
    const bool names_project =
        is_one_of(words_[i - 1], {"-C", "-B", "-S", "--build", "cd", "cmake", "install", "wheel", "-e"}) ||
        starts_with_any(words_[i], {"./", "../"}) || words_[i] == "..";
    if (!names_project || !directory_exists(words_[i])) continue;
    const Path directory = real_path(words_[i]);
    const auto covers = [&](const Path& other) { return is_within(directory, other); };
    if (std::ranges::any_of(directories_, covers)) continue;
    std::erase_if(directories_, [&](const Path& other) { return is_within(other, directory); });
    directories_.push_back(directory);
  }
}

const FileList& Project::files() const {
  if (!files_) files_ = list_files(directories_);
  return *files_;
}

Paths Project::files_ending_in(Names suffixes) const {
  Paths found;
  for (const auto& path : files().paths) {
    if (std::ranges::any_of(suffixes, [&](auto suffix) { return path.ends_with(suffix); })) found.emplace_back(path);
  }
  return found;
}

Words Project::directories_to_make() const {
  Words directories;
  for (size_t i = 1; i < words_.size(); ++i) {
    if (words_[i - 1] == "mkdir" && !words_[i].starts_with('-')) directories.push_back(words_[i]);
  }
  return directories;
}

bool Project::runs_python() const {
  return std::ranges::any_of(words_, [](const std::string& word) {
    return starts_with_any(base_name(word), {"python", "pip"}) || base_name(word) == "uv";
  });
}

Paths Project::top_files(std::string_view name) const {
  Paths files{Path(name)};
  for (const auto& word : words_) {
    if (directory_exists(word)) files.push_back(Path(word) / name);
  }
  return files;
}

bool Project::builds_with_pytorch() const {
  const auto finds_torch = [](const Path& file) { return contains(text_of(file), "find_package(Torch"); };
  return std::ranges::any_of(top_files("setup.py"), imports_torch) ||
         std::ranges::any_of(top_files("CMakeLists.txt"), finds_torch);
}

bool Project::uses_pytorch() const {
  const auto names_torch = [](const std::string& word) {
    return contains(word, "torch/include") || (word.ends_with(".py") && imports_torch(word));
  };
  return std::ranges::any_of(words_, names_torch) || builds_with_pytorch();
}

Paths Project::hard_coded_roots() const {
  // The command may be a script too.
  Paths roots = usual_roots_in(join(words_, "\n"));
  size_t files_read = 0;
  for (const auto& path : files().paths) {
    const auto name = base_name(path);
    if (name != "CMakeCache.txt" && !is_build_file(name)) continue;
    if (++files_read > kMaxBuildFiles) break;
    ToolkitPaths stored;
    if (name == "CMakeCache.txt") find_toolkit_paths(text_of(path), stored);
    for (const Path& root : name == "CMakeCache.txt" ? stored.called : usual_roots_in(text_of(path))) {
      append_once(roots, root);
    }
  }
  return roots;
}

Words Project::empty_submodules() const {
  Words empty;
  for (Path top = directories_.front(); top.has_relative_path(); top = top.parent_path()) {
    const std::string list = text_of(top / ".gitmodules");
    for (const auto line : split(list, "\r\n")) {
      const auto path = trim(after(line, "="));
      if (trim(before(line, "=")) == "path" && names_in(top / path).empty()) empty.emplace_back(path);
    }
    if (!list.empty() || path_exists(top / ".git")) break;
  }
  return empty;
}

}  // namespace shim
