#include "nvcc_shim/launch/fix/checks.hpp"

#include "nvcc_shim/cuda/fatbin.hpp"
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/diagnosis/machine_checks.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/diagnosis/source/silent_faults.hpp"
#include "nvcc_shim/diagnosis/source/source_text.hpp"
#include "nvcc_shim/driver/coverage.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;
using Search = std::string (*)(std::string_view code);

constexpr size_t kMaxSourcesRead = 5000;

/// "FILE: STATEMENT" for the first of `files` in which `search` finds something.
std::string first_found(const Paths& files, Search search) {
  for (size_t i = 0; i < std::min(files.size(), kMaxSourcesRead); ++i) {
    const std::string statement = search(read_source(files[i]));
    if (!statement.empty()) return fmt::format("{}: {}", files[i].lexically_proximate(real_path(".")), statement);
  }
  return "";
}

/// A use of what `legacy` restores, in a file that does not look at the toolkit's version itself.
std::string find_removed_name(std::string_view code) {
  if (contains_any(code, {"CUDART_VERSION", "CUDA_VERSION", "__CUDACC_VER", "define cudaThread"})) return "";
  for (const std::string_view name : {"cudaThreadSynchronize", "cudaThreadExit", ".clockRate", ".memoryClockRate",
                                      ".deviceOverlap", ".computeMode", ".kernelExecTimeoutEnabled"}) {
    if (contains(code, name) && contains(code, "cuda")) return std::string(name);
  }
  return "";
}

void check_symbol_names(const Paths& files, const Situation& situation, Findings& findings) {
  const std::string evidence = situation.is_on("symbol-names") ? "" : first_found(files, find_symbol_named_by_string);
  if (evidence.empty()) return;
  findings.push_back({"symbol-names",
                      Severity::error,
                      "The source names a device symbol by a string, which builds but fails on the GPU since CUDA 5.",
                      {Remedy::add_feature("symbol-names")},
                      evidence});
}

void check_lock_step(const Paths& files, const Situation& situation, Findings& findings) {
  const std::string evidence = first_found(files, find_lock_step_exchange);
  if (evidence.empty()) return;
  Clues no_clues;
  findings.push_back({"lock-step-warps", Severity::error,
                      "The source relies on the threads of a warp running in lock-step, and may give wrong results.",
                      remedies::old_warps(situation, no_clues).front(), evidence});
}

void check_gpu_code(const Words& unserved_gpus, const Situation& situation, Findings& findings) {
  if (unserved_gpus.empty()) return;
  Clues no_clues;
  findings.push_back({"no-kernel-image", Severity::error,
                      fmt::format("The build has no code that GPU {} can run.", join(unserved_gpus, ", ")),
                      remedies::code_for_gpu(situation, no_clues).front()});
}

/// `sources` with the project's headers that they include. Those of toolkits and of PyTorch are left out.
Paths with_own_headers(const Paths& sources, const Journal& journal) {
  Paths directories;
  for (const Path& directory : journal.include_dirs) {
    const bool is_foreign = contains_any(directory.native(), {"-packages/", "/usr/include"}) ||
                            path_exists(directory / "cuda_runtime.h") || path_exists(directory / "cub/version.cuh");
    if (!is_foreign) directories.push_back(directory);
  }
  return with_included_files(sources, directories);
}

/// The C and C++ files beside `sources`. The host compiler builds them, so the journal does not know them.
Paths host_sources_beside(const Paths& sources, const Project& project) {
  std::set<Path> directories;
  for (const Path& source : sources) directories.insert(source.parent_path());
  Paths files = project.files_ending_in({".c", ".cc", ".cpp", ".cxx"});
  std::erase_if(files, [&](const Path& file) { return !directories.contains(file.parent_path()); });
  return files;
}

/// A build that called a real nvcc by its path left no journal, so its products are read instead.
Findings check_products(const Products& products, const Situation& situation) {
  constexpr size_t kMaxProductBytes = size_t{64} << 20;
  const Hardware& hardware = situation.needs.hardware;
  const Paths sources = situation.project.files_ending_in({".cu"});
  bool has_device_code = false;
  bool lacks_lock_step = false;
  Words unserved;
  for (const Path& product : sources.empty() ? Paths() : products.built()) {
    const auto file = read_file(product, kMaxProductBytes);
    const Targets targets = file ? targets_in_binary(file->text) : Targets();
    if (targets.empty()) continue;
    has_device_code = true;
    lacks_lock_step = lacks_lock_step || !runs_in_lock_step(targets, hardware.gpus);
    for (const Gpu gpu : hardware.gpus) {
      if (!runs_on(gpu, targets, situation.version(), hardware)) append_once(unserved, gpu_name(gpu));
    }
  }
  Findings findings;
  if (!has_device_code) return findings;
  const Paths files = with_included_files(sources, {});
  check_gpu_code(unserved, situation, findings);
  check_symbol_names(files, situation, findings);
  if (lacks_lock_step) check_lock_step(files, situation, findings);
  return findings;
}

void check_extension_has_kernels(const Situation& situation, Findings& findings) {
  const Project& project = situation.project;
  const auto& pytorch = situation.context.pytorch();
  if (!project.runs_python() || !project.builds_with_pytorch() || !pytorch || !pytorch->cuda) return;
  // Objects from an earlier build may be up to date.
  const auto has_kernels = [](const Path& object) {
    const auto file = read_file(object, size_t{64} << 20);
    return file && !targets_in_binary(file->text).empty();
  };
  if (project.files_ending_in({".cu"}).empty() || std::ranges::any_of(project.files_ending_in({".o"}), has_kernels)) {
    return;
  }
  findings.push_back(
      {"torch-cpu-only",
       Severity::warning,
       "The project has CUDA source, and none of it was compiled. The extension may be for the CPU alone.",
       {Remedy::by_hand("Its setup.py may insist on seeing a GPU. If so, build on a machine that has one.")}});
}

}  // namespace

Findings check_before_build(const Situation& situation) {
  const Project& project = situation.project;
  const auto& pytorch = situation.context.pytorch();
  Findings findings = project.uses_pytorch() ? check_pytorch(situation) : Findings();
  for (Finding& finding : check_toolkit(situation)) {
    if (finding.severity == Severity::error) findings.push_back(std::move(finding));
  }
  if (!pytorch || !pytorch->cuda || !project.runs_python()) return findings;

  if (project.builds_with_pytorch()) {
    findings.push_back({"torch-isolation", Severity::note, "The build must use the PyTorch that is installed here.",
                        remedies::without_build_isolation()});
  }
  const bool may_see_no_gpu =
      situation.context.local_hardware().gpus.empty() || std::getenv("CUDA_VISIBLE_DEVICES") != nullptr;
  if (may_see_no_gpu && !situation.needs.hardware.gpus.empty() && env("FORCE_CUDA").empty()) {
    findings.push_back({"torch-cpu-only",
                        Severity::note,
                        "With no GPU in sight, an extension might build for the CPU alone.",
                        {Remedy::set_variable("FORCE_CUDA", "1")}});
  }
  return findings;
}

Findings look_ahead(const Situation& situation) {
  const Paths files = situation.project.files_ending_in({".cu", ".cuh"});
  Findings findings;
  check_symbol_names(files, situation, findings);
  if (situation.version() < kFirstWithRemovals || situation.context.legacy()) return findings;
  if (const std::string evidence = first_found(files, find_removed_name); !evidence.empty()) {
    findings.push_back({"removed-function",
                        Severity::error,
                        "Other source of the project uses what CUDA 13 removed.",
                        {Remedy::change_setting("legacy", "true")},
                        evidence});
  }
  return findings;
}

Findings check_result(const Journal& journal, const Products& products, const Situation& situation) {
  if (journal.sources.empty()) {
    Findings findings = check_products(products, situation);
    if (findings.empty()) check_extension_has_kernels(situation, findings);
    return findings;
  }
  Paths sources;
  Paths without_lock_step;
  for (const auto& [path, source] : journal.sources) {
    sources.push_back(path);
    if (source.lacks_lock_step) without_lock_step.push_back(path);
  }
  append(sources, host_sources_beside(sources, situation.project));

  Findings findings;
  check_gpu_code(journal.unserved_gpus(), situation, findings);
  check_symbol_names(with_own_headers(sources, journal), situation, findings);
  check_lock_step(with_own_headers(without_lock_step, journal), situation, findings);
  return findings;
}

}  // namespace shim
