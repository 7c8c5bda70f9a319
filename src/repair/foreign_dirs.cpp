#include "nvcc_shim/repair/foreign_dirs.hpp"

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Looking into a directory costs a system call, and a line may name thousands. Beyond this many, only those named like
/// a toolkit's are looked into.
constexpr size_t kAlwaysExamined = 32;

/// Removes the last part of `path` and returns it. It runs for every directory of a long line, so it allocates nothing.
std::string_view take_last_part(std::string_view& path) {
  while (path.ends_with('/')) path.remove_suffix(1);
  const std::string_view last = base_name(path);
  path.remove_suffix(last.size());
  return last;
}

/// As in cuda-12.4/include, nvidia/cu13/lib, cuda/12.4/lib64, targets/x86_64-linux/lib and envs/NAME/include.
bool is_named_like_toolkit(std::string_view path) {
  if (path.starts_with("/usr/lib")) return true;
  take_last_part(path);
  const std::string_view parent = take_last_part(path);
  if (parent.starts_with("cu") || parent.starts_with("CUDA") || parent.ends_with("-linux")) return true;
  return (!parent.empty() && is_digit(parent.front())) || path.ends_with("/envs/");
}

}  // namespace

bool is_default_include_dir(std::string_view path) {
  return is_one_of(trim(path, "/"), {"usr/include", "usr/local/include"});
}

std::vector<RuntimeDir> dirs_with_runtime(Id id, const CommandLine& line, const Facts& facts) {
  std::vector<RuntimeDir> found;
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

Change ours_first(const RuntimeDir& theirs, std::string_view what, const Facts& facts) {
  return {Effect::alteration, fmt::format("{} holds the {} of CUDA {}; put that of {} first", in_quotes(theirs.path),
                                          what, theirs.major, name_of(facts.toolkit))};
}

}  // namespace shim
