#include "nvcc_shim/mend/foresee.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/source/certain_needs.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

Remedy* toolkit_change_in(Findings& findings) {
  for (Finding& finding : findings) {
    const auto change = std::ranges::find_if(finding.remedies, &Remedy::changes_toolkit);
    if (change != finding.remedies.end()) return &*change;
  }
  return nullptr;
}

/// Asks the menders what they would do if the compiler knew none of their names that the source has.
void fit_toolkit_to_source(Findings& findings, const std::string& code, const Situation& situation) {
  const Remedy* change = toolkit_change_in(findings);
  if (change == nullptr || change->kind != Remedy::Kind::install_toolkit) return;
  const Remedy planned = *change;
  LogEvidence log;
  for (const Mender& mender : all_menders()) {
    for (const auto name : split(mender.unknown_names, " ")) {
      if (find_identifier(code, name).empty()) continue;
      log.clues.push_back({Clue::Kind::unknown_name, std::string(name), std::string(name)});
    }
  }
  for (const Finding& finding : log.clues.empty() ? Findings() : advise(log, situation)) {
    const auto older = std::ranges::find_if(finding.remedies, &Remedy::changes_toolkit);
    if (older == finding.remedies.end() || older->version >= planned.version) continue;
    for (Finding& other : findings) std::ranges::replace(other.remedies, planned, *older);
    findings.push_back({finding.id, Finding::Severity::error, finding.text, {*older}, finding.evidence});
    return;
  }
}

/// Whether anything hints that the user has a package in a place of their own.
bool may_be_elsewhere(const OtherPackage& package, const Words& command, const Project& project) {
  if (system_headers_of(package) || is_in_empty_submodule(package, project)) return true;
  const std::string header(before(package.headers, " "));
  if (!project.files_ending_in({"/" + header}).empty() ||
      contains_any(join(command, " "), {" -I", "_DIR", "_ROOT", "_PATH", "TOOLCHAIN"})) {
    return true;
  }
  Words prefixes;
  for (const char* name : {"CMAKE_PREFIX_PATH", "CONDA_PREFIX"}) append(prefixes, split(env(name), ":"));
  for (const Path directory : search_path()) prefixes.push_back(directory.parent_path());
  return std::ranges::any_of(prefixes, [&](const Path& prefix) {
    return path_exists(prefix / "include" / header) || path_exists(prefix / "include" / package.subfolder / header);
  });
}

Remedies cuda_library_for(const std::string& file, const std::optional<Remedy>& change, const Situation& situation) {
  const auto library = library_of_file(file);
  // These have other remedies than a download.
  if (!library || is_one_of(*library, {"driver-stub", "nvtx", "nvml"})) return {};
  std::optional<Toolkit> toolkit = situation.toolkit;
  if (change) {
    toolkit = change->kind == Remedy::Kind::use_toolkit ? situation.context.finder().at(change->name) : std::nullopt;
  }
  if ((toolkit && situation.provides(*toolkit, file)) || situation.uses_pytorch()) return {};
  const bool is_apart = is_one_of(*library, {"cudnn", "nccl"});
  if (is_apart && system_headers_of({.name = *library, .headers = find_package(*library)->headers})) return {};
  const Version version = change ? change->version : situation.version();
  if (version < kFirstInstallable) return {};
  return {Remedy::add_library(std::string(*library), version)};
}

Remedies other_package_for(const std::string& file, const Words& command, const Situation& situation) {
  const OtherPackage* package = other_package_with(file);
  if (package == nullptr) return {};
  if (file.starts_with("bin/")) return find_program(after(file, "/")) ? Remedies() : remedies_for_package(*package);
  if (package->headers.empty() && !package->programs.empty() && !find_program(before(package->programs, " "))) {
    return remedies_for_package(*package);
  }
  if (package->headers.empty() || may_be_elsewhere(*package, command, situation.project)) return {};
  return remedies_for_package(*package);
}

Remedies cmake_for(const std::string& minimum) {
  const auto needed = parse_version(minimum);
  const auto cmake = find_program("cmake");
  if (!needed || !cmake) return {};
  const auto present = parse_version(after(capture({{*cmake, "--version"}}).output, "version "));
  if (!present || *present >= *needed) return {};
  return {Remedy::add_package(needed->major >= 4 ? "cmake-4" : "cmake")};
}

}  // namespace

void foresee(Findings& findings, const Words& command, const Situation& situation) {
  const auto will_ask = [](const Finding& finding) { return finding.can_be_mended() && finding.needs_download(); };
  if (std::ranges::none_of(findings, will_ask)) return;
  const CertainNeeds needs = certain_needs_of(command, situation.project);
  fit_toolkit_to_source(findings, needs.code, situation);
  const Remedy* planned = toolkit_change_in(findings);
  const std::optional<Remedy> change = planned != nullptr ? std::optional(*planned) : std::nullopt;

  const auto add = [&](const char* id, std::string_view what, Remedies remedies) {
    std::erase_if(remedies, [&](const Remedy& remedy) {
      const auto has_it = [&](const Finding& finding) { return has(finding.remedies, remedy); };
      return !is_new(remedy, situation) || std::ranges::any_of(findings, has_it);
    });
    if (std::ranges::none_of(remedies, &Remedy::downloads)) return;
    findings.push_back(
        {id, Finding::Severity::error, fmt::format("The project needs {}, which is not installed.", what), remedies});
  };
  for (const auto& file : needs.files) {
    add("missing-library", file, cuda_library_for(file, change, situation));
    add("missing-dependency", replace_all_copy(std::string(before(file, "Config.cmake")), "bin/", ""),
        other_package_for(file, command, situation));
  }
  add("cmake-too-old", "CMake " + needs.cmake_version, cmake_for(needs.cmake_version));
}

}  // namespace shim
