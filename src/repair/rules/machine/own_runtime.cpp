// pip's toolkits have libcudart.so.13 but no libcudart.so, and the profile of the older ones misses their library
// directory.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/link_search.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// The older wheels keep their libraries in lib while their nvcc.profile says lib64.
bool profile_names_library_dir(const Facts& facts) {
  constexpr size_t kLongestProfile = 16 << 10;
  const auto profile = facts.files.read_file(directory_of(facts.toolkit.nvcc) / "nvcc.profile", kLongestProfile);
  return profile && contains(profile->text, "\"-L$(TOP)/lib\"");
}

/// Answers what a link would find, with the line as it is.
class LibrarySearch {
 public:
  LibrarySearch(const CommandLine& line, const Facts& facts)
      : facts_(facts), major_(facts.toolkit.version.major), ours_(facts_.files.names_in(facts.toolkit.library_dir)) {
    directories_ = project_library_dirs(line);
    append(directories_, facts_.runtimes.default_library_dirs());
  }

  [[nodiscard]] bool finds_our_runtime() const {
    if (profile_names_library_dir(facts_)) return true;
    for (const auto& directory : directories_) {
      if (const auto major = facts_.runtimes.runtime_major(directory)) return *major == major_;
    }
    return false;
  }

  /// Whether -lNAME asks for a file of the toolkit.
  [[nodiscard]] bool is_ours(std::string_view name) const {
    return !our_file(name.starts_with(':') ? std::string(name.substr(1)) : fmt::format("lib{}.", name)).empty();
  }

  /// The -l:FILE to write for an -lNAME that would miss the toolkit's library, or else nothing.
  [[nodiscard]] std::string exact_name(std::string_view name) const {
    const auto stem = fmt::format("lib{}.so", name);
    const auto file = our_file(stem);
    if (file.empty() || file == stem || finds(name)) return "";
    return fmt::format("-l:{}", file);
  }

 private:
  [[nodiscard]] std::string our_file(const std::string& prefix) const {
    const auto file = std::ranges::find_if(ours_, [&](const std::string& other) { return other.starts_with(prefix); });
    return file == ours_.end() ? "" : *file;
  }

  /// A library beside the runtime of another major version does not count.
  [[nodiscard]] bool finds(std::string_view name) const {
    for (const auto& directory : directories_) {
      if (has_library(directory, name, facts_)) {
        return facts_.runtimes.runtime_major(directory).value_or(major_) == major_;
      }
    }
    return false;
  }

  const Facts& facts_;
  int major_;
  Words ours_;
  Words directories_;
};

bool links_toolkit_library(const CommandLine& line, const LibrarySearch& search) {
  const Argument* cudart = find_option(line, "cudart");
  if (cudart == nullptr || cudart->value != "none") return true;
  return std::ranges::any_of(library_names(line), [&](std::string_view name) { return search.is_ours(name); });
}

void name_versioned_libraries(const CommandLine& line, const LibrarySearch& search, Change& change) {
  for (const size_t i : line.all(Id::library)) {
    if (const auto word = search.exact_name(line[i].value); !word.empty()) change.replace(i, {word});
  }
  for (const size_t i : line.all(Id::xlinker)) {
    if (!line[i].value.starts_with("-l")) continue;
    const auto word = search.exact_name(line[i].value.substr(2));
    if (!word.empty()) change.replace(i, line[i].with_value(word));
  }
  const Argument* cudart = find_option(line, "cudart");
  if (cudart == nullptr || cudart->value != "shared") return;
  // -cudart=none would skip the device link. The static runtime comes last, when nothing is left for it to define.
  if (const auto word = search.exact_name("cudart"); !word.empty()) {
    change.replace(static_cast<size_t>(cudart - &line[0]), {"-cudart=static", word});
  }
}

}  // namespace

Changes rules::own_runtime(const CommandLine& line, const Facts& facts) {
  const Phase phase = phase_of(line);
  if (facts.toolkit.finds_own_libraries || (phase != Phase::link && phase != Phase::device_link)) return {};
  if (input_count(line) == 0) return {};
  const LibrarySearch search(line, facts);
  if (!links_toolkit_library(line, search)) return {};

  const std::string& directory = facts.toolkit.library_dir;
  Change change{Effect::respelling, "named the toolkit's libraries, which the linker would not find"};
  if (phase == Phase::link) name_versioned_libraries(line, search, change);
  if (change.edits.empty() && search.finds_our_runtime()) return {};
  // The loader does not search that directory either.
  const auto run_path = linker_argument(fmt::format("-rpath={}", directory));
  if (!change.edits.empty() && run_path) change.insert(line.front(), {*run_path});
  return {change.insert(line.front(), {fmt::format("-L{}", path_value(directory))})};
}

}  // namespace shim
