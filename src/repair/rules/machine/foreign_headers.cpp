// Headers of another CUDA major version before the toolkit's own. Their directory stays, since it may hold cuDNN.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/foreign_dirs.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::foreign_headers(const CommandLine& line, const Facts& facts) {
  const Toolkit& ours = facts.toolkit;
  if (!compiles_cuda(line) && !line.has(Id::host_source) && is_per_file(phase_of(line))) return {};
  const auto is_foreign = [&](const RuntimeDir& directory) { return directory.major != ours.version.major; };
  const auto user = dirs_with_runtime(Id::include_path, line, facts);
  const auto system = dirs_with_runtime(Id::system_include, line, facts);
  if (std::ranges::none_of(user, is_foreign) && std::ranges::none_of(system, is_foreign)) return {};

  // gcc ignores the -I of a directory that is also a system directory, so ours cannot always just go first.
  const auto is_ours = [&](const RuntimeDir& directory) {
    return facts.files.is_same_file(directory.path, ours.include_dir);
  };
  const bool ours_is_default = is_default_include_dir(ours.include_dir.native());
  const bool ours_is_system = ours_is_default || std::ranges::any_of(system, is_ours);
  std::vector<RuntimeDir> order = user;
  std::erase_if(order, [&](const RuntimeDir& directory) {
    return std::ranges::any_of(system, [&](const RuntimeDir& other) { return other.path == directory.path; });
  });
  if (ours_is_system) append(order, system);
  if (order.empty() || !is_foreign(order.front())) return {};

  const RuntimeDir& theirs = order.front();
  Change change = ours_first(theirs, "runtime header", facts);
  if (ours_is_default) {
    // Ours are in /usr/include and cannot move forward, so theirs move behind all system directories.
    const Words after_ours{host_compiler_argument("-idirafter"), host_compiler_argument(theirs.path)};
    if (line[theirs.index].id == Id::system_include) return {change.replace(theirs.index, after_ours)};
    return {change.insert(theirs.index, after_ours)};
  }
  Words words{ours_is_system ? "-isystem" : "-I", path_value(ours.include_dir)};
  const bool shadows_cccl = !ours.cccl_dir.empty() && facts.files.exists(fmt::format("{}/cuda/std", theirs.path));
  if (shadows_cccl) append(words, Words{"-isystem", path_value(ours.cccl_dir)});
  if (shadows_cccl || ours_is_system) append(words, Words{"-isystem", path_value(theirs.path)});
  return {change.insert(theirs.index, std::move(words))};
}

}  // namespace shim
