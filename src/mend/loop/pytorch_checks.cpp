#include "nvcc_shim/mend/loop/pytorch_checks.hpp"

#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool runs_pytorch_for_cuda(const Situation& situation) {
  const auto& pytorch = situation.context.pytorch();
  return pytorch && pytorch->cuda && situation.project.runs_python();
}

void check_extension_has_kernels(const Products& products, const Situation& situation, Findings& findings) {
  const Project& project = situation.project;
  if (!runs_pytorch_for_cuda(situation) || !project.builds_with_pytorch()) return;
  const auto has_kernels = [](const Product& product) { return !product.binary.code.targets.empty(); };
  if (!situation.never_compiled || project.files_ending_in({".cu"}).empty() ||
      std::ranges::any_of(products, has_kernels)) {
    return;
  }
  findings.push_back(
      {"torch-cpu-only",
       Finding::Severity::warning,
       "The project has CUDA source, and none of it was compiled. The extension may be for the CPU alone.",
       {Remedy::by_hand("Its setup.py may insist on seeing a GPU. If so, build on a machine that has one.")}});
}

/// The program caught an error, and went on. The log may still show why.
void check_for_fallback(const Attempt& attempt, const Situation& situation, Findings& findings) {
  if (!situation.project.runs_python() || !attempt.failed_calls().empty()) return;
  const Mender& fallback = *std::ranges::find(all_menders(), "plugin-fallback", &Mender::id);
  if (std::ranges::none_of(attempt.log.clues, [&](const Clue& clue) { return fallback.matches(clue); })) return;
  Findings shown = advise(attempt.log, situation);
  // The program can do without, so nothing is fetched on its behalf.
  std::erase_if(shown, [](const Finding& finding) { return finding.needs_download(); });
  for (Finding& finding : shown) finding.severity = Finding::Severity::warning;
  append(findings, shown);
}

/// load() links with ninja, while setuptools only compiles with it.
bool is_made_by_load(const Product& product) {
  if (!product.is_used || product.binary.kind != Binary::Kind::shared_library) return false;
  const std::string rules = read_text(product.file.parent_path() / "build.ninja");
  return contains(rules, "-DTORCH_EXTENSION_NAME=") && contains(rules, "\nrule link\n");
}

void check_for_start_up_build(const Products& products, Findings& findings) {
  const auto made = std::ranges::find_if(products, is_made_by_load);
  if (made == products.end()) return;
  findings.push_back({"built-at-start-up",
                      Finding::Severity::note,
                      fmt::format("The program compiles {} when it starts, and a plain run would compile it again "
                                  "without the shim.",
                                  shell_quote(made->file.filename())),
                      {Remedy::by_hand("Start every later run with the `nvcc-shim run` line below.")}});
}

void check_for_temporary_pytorch(const Attempt& attempt, const Situation& situation, Findings& findings) {
  if (!runs_pytorch_for_cuda(situation)) return;
  for (const CallRecord& record : attempt.calls) {
    for (const Path& directory : record.call.include_dirs) {
      if (!directory.native().ends_with("-packages/torch/include") || directory_exists(directory)) continue;
      findings.push_back({"torch-temporary-copy",
                          Finding::Severity::warning,
                          "The extension was built for a PyTorch that the installer fetched, and not for yours.",
                          {Remedy::by_hand("If it does not import, install it again with --no-build-isolation, and "
                                           "without the installer's cache.")}});
      return;
    }
  }
}

}  // namespace

Findings prepare_for_pytorch(const Situation& situation) {
  if (!runs_pytorch_for_cuda(situation)) return {};
  const Project& project = situation.project;
  Findings findings;
  const auto note = [&](const char* id, const char* text, const Remedy& remedy) {
    findings.push_back({id, Finding::Severity::note, text, {remedy}});
  };
  if (project.runs("uv") && project.builds_with_pytorch()) {
    note("torch-isolation", "The build must use the PyTorch that is installed here.", without_build_isolation().back());
  } else if (project.runs("pip") || project.builds_with_pytorch()) {
    note("torch-isolation", "A package that needs PyTorch must be built with the one that is installed here.",
         Remedy::add_feature("torch-pip"));
  }
  // Such a program may catch the error, and then train for hours on its slow code.
  if (!project.runs("pip") && project.imports_what_it_compiles()) {
    note("torch-load-by-name", "The program may import by name a module that it has compiled with load().",
         Remedy::add_feature("torch-load"));
  }
  const bool may_see_no_gpu =
      situation.context.local_hardware().gpus.empty() || std::getenv("CUDA_VISIBLE_DEVICES") != nullptr;
  if (may_see_no_gpu && !situation.needs.hardware.gpus.empty() && env("FORCE_CUDA").empty()) {
    note("torch-cpu-only", "With no GPU in sight, an extension might build for the CPU alone.",
         Remedy::set_variable("FORCE_CUDA", "1"));
  }
  return findings;
}

Findings check_pytorch_build(const Attempt& attempt, const Products& products, const Situation& situation) {
  Findings findings;
  check_extension_has_kernels(products, situation, findings);
  check_for_fallback(attempt, situation, findings);
  check_for_temporary_pytorch(attempt, situation, findings);
  check_for_start_up_build(products, findings);
  return findings;
}

}  // namespace shim
