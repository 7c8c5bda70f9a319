// A library such as cuBLAS that the toolkit lacks, and that the linker takes from another CUDA major version instead.
// The link succeeds, and the program may then fail on the GPU.

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/repair/link_search.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The package that brings -lNAME, if the library belongs to one CUDA release.
std::optional<std::string_view> release_package_of(const std::string& name, const Facts& facts) {
  if (!starts_with_any(name, {"cu", "nv", "npp"})) return std::nullopt;
  const auto suffix = contains(name, "_static") ? "a" : "so";
  const auto package = facts.runtimes.package_with(fmt::format("lib{}.{}", name, suffix));
  // These come with the driver, or are released on their own, so the runtime beside them says nothing about them.
  if (package && is_one_of(*package, {"driver-stub", "nvml", "nvtx", "cudnn", "nccl"})) return std::nullopt;
  return package;
}

/// The directory in which the linker finds -lNAME, if any.
std::optional<std::string> directory_of_library(const std::string& name, const CommandLine& line, const Facts& facts) {
  Words directories = project_library_dirs(line);
  directories.push_back(facts.toolkit.library_dir);
  append(directories, facts.runtimes.default_library_dirs());
  for (const std::string& directory : directories) {
    if (has_library(directory, name, facts)) return directory;
  }
  return std::nullopt;
}

}  // namespace

Changes rules::foreign_library(const CommandLine& line, const Facts& facts) {
  if (phase_of(line) != Phase::link || input_count(line) == 0) return {};
  Changes changes;
  Words reported;
  for (const std::string& name : library_names(line)) {
    const auto package = release_package_of(name, facts);
    if (!package || has(reported, *package) || has_library(facts.toolkit.library_dir, name, facts)) continue;
    const auto directory = directory_of_library(name, line, facts);
    if (!directory) continue;
    const auto major = facts.runtimes.runtime_major(*directory);
    if (!major || *major == facts.toolkit.version.major) continue;

    reported.emplace_back(*package);
    propose(changes, Effect::override,
            fmt::format("{} has no lib{}, so the link takes that of CUDA {} from {}\nhelp: {}", name_of(facts.toolkit),
                        name, *major, in_quotes(*directory),
                        help_for(Remedy::add_library(std::string(*package), facts.toolkit.version))))
        .lacking_file = fmt::format("lib{}.so", name);
  }
  return changes;
}

}  // namespace shim
