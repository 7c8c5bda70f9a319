#include "nvcc_shim/inspect/loading.hpp"

#include <deque>

#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/mapped_file.hpp"

namespace shim {
namespace {

constexpr size_t kMaxLibraries = 2000;

/// The libraries that ldconfig has listed. Its cache ends in their paths, each with a zero byte after it.
const std::multimap<std::string, Path>& cached_libraries() {
  static const auto libraries = [] {
    std::multimap<std::string, Path> paths;
    const MappedFile cache("/etc/ld.so.cache");
    for (const auto text : split(cache.bytes(), std::string_view("\0", 1))) {
      if (text.starts_with('/')) paths.emplace(base_name(text), text);
    }
    return paths;
  }();
  return libraries;
}

/// A file whose libraries are still to be found.
struct Needer {
  Path file;
  /// The run paths of the old kind that those who need it pass on.
  Words inherited_run_path{};
};

class Loader {
 public:
  explicit Loader(const Process& process) : process_(process) {}

  /// Finds what `file` needs and has not been found before.
  void load(const Path& file, Loading& loading) const {
    for (std::deque<Needer> waiting{{real_path(file)}}; !waiting.empty(); waiting.pop_front()) {
      Needer needer = waiting.front();
      const MappedFile mapped(needer.file);
      const auto elf = Elf::read(mapped.bytes());
      if (!elf) continue;
      const Words directories = search_order(*elf, needer);
      for (const std::string_view needed : elf->dynamic_texts(DT_NEEDED)) {
        const std::string name(needed);
        if (loading.found.contains(name) || loading.found.size() + loading.missing.size() > kMaxLibraries) continue;
        if (const auto library = find(name, directories, elf->header().e_machine)) {
          loading.found[name] = *library;
          waiting.push_back({*library, needer.inherited_run_path});
        } else {
          append_once(loading.missing, name);
        }
      }
    }
    std::erase_if(loading.missing, [&](const std::string& name) { return loading.found.contains(name); });
  }

 private:
  Words run_path(const Elf& elf, int64_t tag, const Path& file) const {
    const std::string origin = directory_of(file);
    Words directories;
    for (const std::string_view list : elf.dynamic_texts(tag)) {
      for (const auto& entry : entries_of_list(list)) {
        const Path directory = replace_all_copy(replace_all_copy(entry, "${ORIGIN}", origin), "$ORIGIN", origin);
        const bool is_ignored = !process_.ignored_directory.empty() && is_within(directory, process_.ignored_directory);
        if (!is_ignored) directories.push_back(directory);
      }
    }
    return directories;
  }

  Words search_order(const Elf& elf, Needer& needer) const {
    Words directories;
    if (elf.dynamic_texts(DT_RUNPATH).empty()) {
      directories = run_path(elf, DT_RPATH, needer.file);
      append(directories, needer.inherited_run_path);
      needer.inherited_run_path = directories;
    }
    append(directories, process_.library_path);
    append(directories, run_path(elf, DT_RUNPATH, needer.file));
    return directories;
  }

  static std::optional<Path> find(const std::string& name, const Words& directories, int machine) {
    Paths candidates;
    if (contains(name, "/")) candidates.emplace_back(name);
    for (const Path directory : directories) candidates.push_back(directory / name);
    for (auto [entry, end] = cached_libraries().equal_range(name); entry != end; ++entry) {
      candidates.push_back(entry->second);
    }
    for (const Path directory :
         Words{"/usr/lib/" + host_processor() + "-linux-gnu", "/lib64", "/usr/lib64", "/usr/lib"}) {
      candidates.push_back(directory / name);
    }
    for (const Path& candidate : candidates) {
      const MappedFile mapped(candidate);
      const auto elf = Elf::read(mapped.bytes());
      if (elf && elf->header().e_machine == machine) return candidate;
    }
    return std::nullopt;
  }

  const Process& process_;
};

void check_versions(const Path& file, Loading& loading) {
  const MappedFile mapped(file);
  const auto elf = Elf::read(mapped.bytes());
  if (!elf) return;
  for (const auto& [name, version] : elf->needed_versions()) {
    const auto found = loading.found.find(std::string(name));
    if (found == loading.found.end()) continue;
    const MappedFile library(found->second);
    const auto of_library = Elf::read(library.bytes());
    // The loader only warns of a library that has no versions at all.
    const auto versions = of_library ? of_library->defined_versions() : std::vector<std::string_view>();
    if (!versions.empty() && !has(versions, version)) loading.missing_versions.emplace(version, found->second);
  }
}

}  // namespace

Loading try_loading(const Path& file, const Process& process) {
  const Loader loader(process);
  Loading loading;
  for (const Path& earlier : process.loaded) {
    loading.found.emplace(earlier.filename(), earlier);
    loader.load(earlier, loading);
  }
  loading.missing.clear();
  loader.load(file, loading);
  check_versions(file, loading);
  return loading;
}

Words unresolved_symbols(const Path& file, const Loading& loading, const Process& process) {
  Words symbols;
  append(symbols, read_binary(file).value_or(Binary()).undefined_symbols);
  Paths libraries = process.loaded;
  for (const auto& [name, library] : loading.found) append_once(libraries, library);
  for (auto library = libraries.begin(); library != libraries.end() && !symbols.empty(); ++library) {
    const Words defined = symbols_defined_by(*library, symbols);
    std::erase_if(symbols, [&](const std::string& symbol) { return has(defined, symbol); });
  }
  return symbols;
}

bool is_driver_library(std::string_view name) {
  return starts_with_any(name, {"libcuda.so", "libnvidia-", "libnvcuvid.so", "libnvoptix.so"});
}

}  // namespace shim
