// Headers and libraries of another CUDA major version. Their directories stay, since they may hold cuDNN.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Beyond this many directories of a line, only those named like a toolkit's are looked into.
constexpr size_t kAlwaysExamined = 32;

struct Directory {
  size_t index = 0;
  std::string path;
  int major = 0;
};

bool is_named_like_toolkit(std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.starts_with("/usr/lib")) return true;
  // As in cuda-12.4/include, nvidia/cu13/lib, cuda/12.4/lib64, targets/x86_64-linux/lib and envs/NAME/include.
  const auto parent = directory_of(path);
  const std::string name = parent.filename();
  return name.starts_with("cu") || name.starts_with("CUDA") || name.ends_with("-linux") ||
         (!name.empty() && is_digit(name.front())) || directory_of(parent).filename() == "envs";
}

/// gcc ignores -I for these, and searches them last.
bool is_default_include_dir(std::string_view path) {
  return is_one_of(trim(path, "/"), {"usr/include", "usr/local/include"});
}

/// The directories of one option that hold a CUDA runtime, in search order.
std::vector<Directory> runtime_dirs(Id id, const CommandLine& line, const Facts& facts) {
  std::vector<Directory> found;
  size_t seen = 0;
  for (const size_t i : line.all(id)) {
    if (++seen > kAlwaysExamined && !is_named_like_toolkit(line[i].value)) continue;
    for (auto& path : paths_of(line[i], line)) {
      if (id != Id::library_path && is_default_include_dir(path)) continue;
      const auto major =
          id == Id::library_path ? facts.runtimes.runtime_major(path) : facts.runtimes.headers_major(path);
      if (major) found.push_back({i, std::move(path), *major});
    }
  }
  return found;
}

Change ours_first(const Directory& theirs, std::string_view what, const Facts& facts) {
  return {Effect::alteration, fmt::format("{} holds the {} of CUDA {}; put that of {} first", in_quotes(theirs.path),
                                          what, theirs.major, name_of(facts.toolkit))};
}

}  // namespace

Changes rules::foreign_headers(const CommandLine& line, const Facts& facts) {
  const Toolkit& ours = facts.toolkit;
  if (!compiles_cuda(line) && !line.has(Id::host_source) && is_per_file(phase_of(line))) return {};
  const auto is_foreign = [&](const Directory& directory) { return directory.major != ours.version.major; };
  const auto user = runtime_dirs(Id::include_path, line, facts);
  const auto system = runtime_dirs(Id::system_include, line, facts);
  if (std::ranges::none_of(user, is_foreign) && std::ranges::none_of(system, is_foreign)) return {};

  // gcc ignores the -I of a directory that is also a system directory, so ours cannot always just go first.
  const auto is_ours = [&](const Directory& directory) {
    return facts.files.is_same_file(directory.path, ours.include_dir);
  };
  const bool ours_is_default = is_default_include_dir(ours.include_dir.native());
  const bool ours_is_system = ours_is_default || std::ranges::any_of(system, is_ours);
  std::vector<Directory> order = user;
  std::erase_if(order, [&](const Directory& directory) {
    return std::ranges::any_of(system, [&](const Directory& other) { return other.path == directory.path; });
  });
  if (ours_is_system) append(order, system);
  if (order.empty() || !is_foreign(order.front())) return {};

  const Directory& theirs = order.front();
  Change change = ours_first(theirs, "runtime header", facts);
  if (ours_is_default) {
    const Words after_ours{host_compiler_argument("-idirafter"), host_compiler_argument(theirs.path)};
    return {line[theirs.index].id == Id::system_include ? change.replace(theirs.index, after_ours)
                                                        : change.insert(theirs.index, after_ours)};
  }
  Words words{ours_is_system ? "-isystem" : "-I", path_value(ours.include_dir)};
  const bool shadows_cccl = !ours.cccl_dir.empty() && facts.files.exists(fmt::format("{}/cuda/std", theirs.path));
  if (shadows_cccl) append(words, Words{"-isystem", path_value(ours.cccl_dir)});
  if (shadows_cccl || ours_is_system) append(words, Words{"-isystem", path_value(theirs.path)});
  return {change.insert(theirs.index, std::move(words))};
}

Changes rules::foreign_runtime(const CommandLine& line, const Facts& facts) {
  const Phase phase = phase_of(line);
  if (phase != Phase::link && phase != Phase::device_link) return {};
  const auto dirs = runtime_dirs(Id::library_path, line, facts);
  if (dirs.empty() || dirs.front().major == facts.toolkit.version.major) return {};
  Change change = ours_first(dirs.front(), "runtime library", facts);
  return {change.insert(dirs.front().index, {fmt::format("-L{}", path_value(facts.toolkit.library_dir))})};
}

}  // namespace shim
