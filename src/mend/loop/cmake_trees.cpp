#include "nvcc_shim/mend/loop/cmake_trees.hpp"

#include <set>

#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/driver/probes.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"

namespace shim {
namespace {

constexpr std::string_view kCache = "CMakeCache.txt";

struct Entry {
  std::string_view name;
  std::string_view type;
  std::string_view value;
};

Entry entry_in(std::string_view line) { return {before(line, ":"), after(before(line, "="), ":"), after(line, "=")}; }

std::string cache_of(const Path& tree) { return read_text(tree / kCache, size_t{16} << 20); }

std::optional<std::string> value_in(std::string_view cache, std::string_view name) {
  for (const auto line : split(cache, "\r\n")) {
    if (const Entry entry = entry_in(line); entry.name == name) return std::string(entry.value);
  }
  return std::nullopt;
}

bool is_of_another_place(std::string_view cache, const Path& tree) {
  const auto place = value_in(cache, "CMAKE_CACHEFILE_DIR");
  return place && !is_same_file(*place, tree);
}

bool is_finding(const Entry& entry) {
  // Without this one, CMake examines each compiler again.
  if (is_one_of(entry.name, {"CMAKE_PLATFORM_INFO_INITIALIZED", "CMAKE_CUDA_COMPILER", "CUDA_VERSION"})) return true;
  if (entry.value.ends_with("NOTFOUND")) return true;
  if (entry.name == "CMAKE_CUDA_ARCHITECTURES") return entry.value.empty();
  if (is_one_of(entry.name, {"CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "CUDA_HOST_COMPILER"})) {
    return is_one_of(entry.value, {"/usr/bin/cc", "/usr/bin/c++"}) || contains(entry.value, kHostWrappersFolder);
  }
  if (entry.name.starts_with("CMAKE_")) return false;
  // A check that failed leaves an empty entry.
  if (entry.type == "INTERNAL" && (entry.value.empty() || entry.name.starts_with("CUDA"))) return true;
  const bool is_path = entry.type == "PATH" || entry.type == "FILEPATH";
  // A package stays where it is, and some modules would not look a second time.
  if (is_path && contains(entry.value, "/store/packages/")) return !path_exists(entry.value);
  // The system's copy is found again, unless a newer one has been fetched.
  const bool is_of_the_system = starts_with_any(entry.value, {"/usr/lib", "/usr/include", "/usr/share"});
  if (is_path && is_of_the_system && other_package_with(fmt::format("{}.pc", before(entry.name, "_"))) != nullptr) {
    return true;
  }
  const bool is_of_the_toolkit = starts_with_any(entry.name, {"CUDA_NVCC", "CUDA_TOOLKIT", "CUDAToolkit_"}) ||
                                 (entry.name.starts_with("CUDA_") && contains(entry.name, "_LIBRARY"));
  // The feature cudnn-version shows CMake another folder in place of one that it would find by itself.
  const bool is_usual_place =
      is_one_of(entry.value, {"/usr/include", "/usr/local/include", "/usr/local/cuda/include"}) ||
      entry.value == fmt::format("{}/include", env("CONDA_PREFIX"));
  const bool is_of_cudnn = contains(entry.name, "DNN") && is_usual_place;
  return is_path && (is_of_the_toolkit || is_of_cudnn || contains(entry.value, "/nvcc-shim/"));
}

}  // namespace

Paths trees_in_use(const Attempt& attempt, const Project& project) {
  std::set<Path> call_directories;
  for (const CallRecord& record : attempt.calls) call_directories.insert(record.call.directory);
  Paths trees;
  for (Path directory : call_directories) {
    while (directory.has_relative_path() && (!path_exists(directory / kCache) || belongs_to_probe(directory / ""))) {
      directory = directory.parent_path();
    }
    if (directory.has_relative_path()) append_once(trees, directory);
  }
  const auto is_new = [&](const Path& file) {
    return file_info(file).value_or(FileInfo()).modified_ns >= attempt.started_ns;
  };
  for (const Path& cache : project.files_ending_in({"/CMakeCache.txt"})) {
    const Path tree = cache.parent_path();
    const bool is_in_use = is_new(tree / "CMakeFiles") || is_new(tree / "CMakeFiles/cmake.check_cache") ||
                           contains(attempt.log.first_error, cache.native());
    if (is_in_use && !belongs_to_probe(cache)) append_once(trees, tree);
  }
  return trees;
}

Path source_of_tree(const Path& directory) {
  return value_in(cache_of(directory), "CMAKE_HOME_DIRECTORY").value_or("");
}

bool is_configured_without(const Path& view, const Path& tree) {
  const std::string cache = cache_of(tree);
  if (is_of_another_place(cache, tree) || value_in(cache, "CMAKE_CUDA_ARCHITECTURES") == "") return true;
  return std::ranges::any_of(Names{"CMAKE_CUDA_COMPILER", "CUDA_NVCC_EXECUTABLE"}, [&](std::string_view name) {
    const auto compiler = value_in(cache, name);
    return compiler && !is_within(*compiler, view);
  });
}

bool is_configured_for_other_than(Version toolkit, const Path& tree) {
  const std::string cache = cache_of(tree);
  if (value_in(cache, "CMAKE_CUDA_COMPILER").value_or("").ends_with("NOTFOUND")) return true;
  auto version = parse_version(value_in(cache, "CUDA_VERSION").value_or(""));
  for (const auto& path : glob(escape_pattern(tree.native()) + "/CMakeFiles/*/CMakeCUDACompiler.cmake")) {
    version = parse_version(after(read_text(path), "set(CMAKE_CUDA_COMPILER_VERSION \""));
  }
  return version && *version != toolkit;
}

std::string cache_without_findings(const Path& tree, const Path& toolchain) {
  const std::string cache = cache_of(tree);
  if (is_of_another_place(cache, tree)) return "";
  std::string kept = "# nvcc-shim took out what CMake had found, so that it looks again.\n";
  std::string comments;
  for (const auto line : split(cache, "\r\n")) {
    if (line.starts_with("//")) comments += fmt::format("{}\n", line);
    if (starts_with_any(line, {"//", "#"})) continue;
    const Entry entry = entry_in(line);
    // CMake refuses a cache that has a property of an entry which is not there.
    if (!is_finding(entry) && !entry.name.ends_with("-ADVANCED")) kept += fmt::format("{}{}\n", comments, line);
    comments.clear();
  }
  if (!toolchain.empty() && !value_in(cache, "CMAKE_TOOLCHAIN_FILE")) {
    kept += fmt::format("CMAKE_TOOLCHAIN_FILE:FILEPATH={}\n", toolchain);
  }
  return kept;
}

}  // namespace shim
