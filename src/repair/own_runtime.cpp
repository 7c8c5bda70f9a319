// Links with pip's toolkit. Its profile misses its library directory, and that has libcudart.so.13 but no libcudart.so.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// Answers what a link would find, with the line as it is.
class LibrarySearch {
 public:
  LibrarySearch(const CommandLine& line, const Facts& facts)
      : facts_(facts), major_(facts.toolkit.version.major), ours_(facts_.files.names_in(facts.toolkit.library_dir)) {
    for (const size_t i : line.all(Id::library_path)) append(directories_, paths_of(line[i], line));
    append(directories_, facts_.runtimes.default_library_dirs());
  }

  [[nodiscard]] bool finds_our_runtime() const {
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
    return file.empty() || file == stem || finds(name) ? "" : fmt::format("-l:{}", file);
  }

 private:
  [[nodiscard]] std::string our_file(const std::string& prefix) const {
    const auto file = std::ranges::find_if(ours_, [&](const std::string& other) { return other.starts_with(prefix); });
    return file == ours_.end() ? "" : *file;
  }

  /// A library beside the runtime of another major version does not count.
  [[nodiscard]] bool finds(std::string_view name) const {
    for (const auto& directory : directories_) {
      const auto stem = fmt::format("{}/lib{}", directory, name);
      if (facts_.files.exists(stem + ".so") || facts_.files.exists(stem + ".a")) {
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

/// Each NAME of an -lNAME, including those that the line hands to the linker or the host compiler.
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

bool links_toolkit_library(const CommandLine& line, const LibrarySearch& search) {
  const Argument* cudart = find_option(line, "cudart");
  if (cudart == nullptr || cudart->value != "none") return true;
  return std::ranges::any_of(library_names(line), [&](std::string_view name) { return search.is_ours(name); });
}

void name_versioned_libraries(const CommandLine& line, const LibrarySearch& search, Change& change) {
  for (const size_t i : line.all(Id::library)) {
    if (const auto word = search.exact_name(line[i].value); !word.empty()) change.replace(i, {word});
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
