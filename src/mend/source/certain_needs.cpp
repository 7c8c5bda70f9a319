#include "nvcc_shim/mend/source/certain_needs.hpp"

#include <set>

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"

namespace shim {
namespace {

constexpr size_t kMaxFilesToRead = 500;

bool is_source_file(const Path& file) {
  return is_one_of(file.extension().native(), {".cu", ".cpp", ".cc", ".cxx", ".c"}) && path_exists(file);
}

/// `code` without what stands between #if and #endif. A header's guard does not count as a condition.
std::string unconditional_part(std::string_view code) {
  const auto lines = split(code, "\r\n");
  std::string kept;
  int depth = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto words = trim(lines[i]).starts_with('#') ? split(lines[i], "# \t(") : std::vector<std::string_view>();
    const std::string_view directive = words.empty() ? "" : words.front();
    const bool is_guard = directive == "ifndef" && words.size() == 2 && trim(kept).empty() && i + 1 < lines.size() &&
                          contains(lines[i + 1], "define") && contains(lines[i + 1], words[1]);
    if (directive.starts_with("if") && !is_guard) ++depth;
    if (depth == 0) kept.append(lines[i]) += '\n';
    if (directive == "endif" && depth > 0) --depth;
  }
  return kept;
}

class NeedsReader {
 public:
  explicit NeedsReader(const Project& project) : project_(project) {}

  CertainNeeds needs;

  void read_source_file(const Path& file) {
    if (!is_new(file)) return;
    const std::string code = unconditional_part(read_source(file));
    needs.code += code;
    for (const auto& name : includes_of(code)) {
      const Path beside = file.parent_path() / name;
      const Paths copies = path_exists(beside) ? Paths{beside} : project_.files_ending_in({"/" + name});
      if (copies.empty()) append_once(needs.files, name);
      if (copies.size() == 1) read_source_file(copies.front());
    }
  }

  void read_cmake_lists(const Path& folder) {
    const std::string lists = is_new(folder) ? read_text(folder / "CMakeLists.txt") : "";
    if (contains(lists, "#[[")) return;
    std::string text;
    for (const auto line : split(lists, "\r\n")) text.append(before(line, "#")) += '\n';
    int depth = 0;
    for (size_t start = 0, open = text.find('('); open != std::string::npos; open = text.find('(', start)) {
      const std::string command = to_lower_copy(std::string(trim(std::string_view(text).substr(start, open - start))));
      const std::string_view arguments = bracketed(text, open);
      start = open + arguments.size() + 2;
      // What follows may be skipped, or may come from a download of the project's own.
      if (command == "return" || starts_with_any(command, {"fetchcontent", "externalproject", "cpm", "conan"})) return;
      if (is_one_of(command, {"if", "function", "macro", "foreach", "while"})) ++depth;
      if (command.starts_with("end")) --depth;
      if (depth == 0) read_cmake_command(command, split(arguments, " \t\n\""), folder);
    }
  }

 private:
  bool is_new(const Path& file) { return seen_.size() < kMaxFilesToRead && seen_.insert(real_path(file)).second; }

  void read_cmake_command(std::string_view command, const std::vector<std::string_view>& words, const Path& folder) {
    if (words.empty() || has(words, "EXCLUDE_FROM_ALL")) return;
    if (command == "cmake_minimum_required" && words.size() > 1 && needs.cmake_version.empty()) {
      needs.cmake_version = before(words[1], "...");
    }
    if (command == "add_subdirectory") read_cmake_lists(folder / words.front());
    if (command == "find_package" && has(words, "REQUIRED")) {
      append_once(needs.files, fmt::format("{}Config.cmake", words.front()));
    }
    const bool names_sources = command.ends_with("add_executable") || command.ends_with("add_library");
    for (const auto word : words) {
      if (names_sources && is_source_file(folder / word)) read_source_file(folder / word);
      if (command != "target_link_libraries") continue;
      const std::string_view library = word.starts_with("CUDA::") ? word.substr(6) : word;
      if (library.starts_with("cu")) append_once(needs.files, fmt::format("lib{}.so", library));
    }
  }

  const Project& project_;
  std::set<Path> seen_;
};

/// A project that has one program builds that.
std::optional<Path> only_main_file(const Project& project) {
  Paths sources = project.files_ending_in({".cu", ".cpp", ".cc", ".cxx", ".c"});
  if (sources.size() > kMaxFilesToRead) return std::nullopt;
  std::erase_if(sources, [](const Path& file) {
    return contains(file.native(), "/CMakeFiles/") || !contains_any(read_source(file), {" main(", " main ("});
  });
  const bool is_the_product =
      sources.size() == 1 && !contains_any(sources.front().lexically_relative(project.directory()).native(),
                                           {"test", "example", "sample", "demo", "bench"});
  return is_the_product ? std::optional(sources.front()) : std::nullopt;
}

}  // namespace

CertainNeeds certain_needs_of(const Words& command, const Project& project) {
  NeedsReader reader(project);
  const Words words = words_of_command(command);
  for (const auto& word : words) {
    if (is_source_file(word)) reader.read_source_file(absolute_path(word));
    if (word.starts_with("-l")) append_once(reader.needs.files, fmt::format("lib{}.so", word.substr(2)));
    if (is_one_of(word, {"cmake", "make", "ninja", "meson"})) append_once(reader.needs.files, "bin/" + word);
  }
  const Path& top = project.directory();
  if (has(words, "cmake")) {
    reader.read_cmake_lists(has(words, "..") && !path_exists(top / "CMakeLists.txt") ? top.parent_path() : top);
  } else if (const auto main_file = has(words, "make") ? only_main_file(project) : std::nullopt) {
    reader.read_source_file(*main_file);
  }
  return reader.needs;
}

}  // namespace shim
