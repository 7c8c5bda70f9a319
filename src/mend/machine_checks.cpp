#include "nvcc_shim/mend/machine_checks.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"
#include "nvcc_shim/toolkits/view_marker.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

void check_driver(const Toolkit& toolkit, const Situation& situation, Findings& findings) {
  const Hardware& hardware = situation.needs.hardware;
  if (!hardware.driver || hardware.compiles_ptx_of(toolkit.version)) return;
  const auto gap =
      fmt::format("The driver supports CUDA {}, and the toolkit is {}", to_string(*hardware.driver), name_of(toolkit));
  if (hardware.runs_programs_of(toolkit.version)) {
    findings.push_back({"ptx-beyond-driver",
                        Severity::warning,
                        gap + ".\nPrograms run only if they hold machine code for the GPU.",
                        {Remedy::change_setting("arch-mode", "cover")}});
  } else {
    findings.push_back({"toolkit-beyond-driver",
                        Severity::error,
                        gap + ", so its programs will not start.\nAn older toolkit needs no new driver.",
                        {situation.suitable_toolkit()}});
  }
}

void check_gpu(Gpu gpu, const Toolkit& toolkit, const Situation& situation, Findings& findings) {
  if (toolkit.archs.empty() || toolkit.archs.machine_code_for(gpu)) return;
  const std::string releases = releases_for(gpu, toolkit.version);
  if (gpu < toolkit.archs.lowest().number) {
    findings.push_back(
        {"toolkit-too-new",
         Severity::error,
         fmt::format("{} is too new for GPU {}, which needs {}.", name_of(toolkit), gpu_name(gpu), releases),
         {situation.suitable_toolkit()}});
    return;
  }
  const bool ptx_serves = situation.needs.hardware.compiles_ptx_of(toolkit.version);
  findings.push_back({"toolkit-too-old",
                      ptx_serves ? Severity::warning : Severity::error,
                      fmt::format("{} is too old for GPU {}, which then runs only PTX. Machine code needs {}.",
                                  name_of(toolkit), gpu_name(gpu), releases),
                      {situation.suitable_toolkit()}});
}

void check_path(const std::optional<PathToolkit>& on_path, const Situation& situation, Findings& findings) {
  const Context& context = situation.context;
  const auto first = find_program("nvcc");
  if (!first || inspect_nvcc(*first, context.cache())) {
    const auto command = fmt::format("export PATH={}:\"$PATH\"", shell_quote(context.installation().prefix / "bin"));
    findings.push_back({"shim-not-on-path",
                        Severity::note,
                        first ? fmt::format("`nvcc` is {}, not the shim.", *first) : "There is no `nvcc` on PATH.",
                        {Remedy::by_hand("", command)}});
  }
  const Toolkit* best = suitable_toolkit(situation.needs, context.finder().installed()).installed;
  if (!on_path || best == nullptr || best->version <= on_path->toolkit.version) return;
  findings.push_back(
      {"shadowed-toolkit",
       Severity::warning,
       fmt::format("{} ({}) comes first on PATH and hides {} in {}.", on_path->program, name_of(on_path->toolkit),
                   name_of(*best), best->root),
       {Remedy::by_hand("", fmt::format("eval \"$(nvcc-shim env --toolkit {})\"", shell_quote(best->root)))}});
}

void check_root_variable(const char* variable, const std::optional<PathToolkit>& on_path, const Context& context,
                         Findings& findings) {
  const std::string root(env(variable));
  if (root.empty() || read_view_marker(root)) return;
  const Remedies use_env{Remedy::by_hand("", "eval \"$(nvcc-shim env)\"")};
  const auto shown = fmt::format("{} is {}", variable, in_quotes(root));
  const auto named = context.finder().at(root);
  if (!named) {
    findings.push_back({"root-variable-empty", Severity::warning,
                        shown + ", which holds no toolkit. Builds that use it will fail.", use_env});
    return;
  }
  findings.push_back({"root-variable-bypasses", Severity::warning,
                      shown + ", so builds that use it, such as PyTorch's, do not reach the shim.", use_env});
  if (on_path && on_path->toolkit.nvcc != named->nvcc) {
    findings.push_back({"root-variable-disagrees", Severity::warning,
                        fmt::format("{} ({}), but PATH leads to {} in {}.\nA build may mix the two.", shown,
                                    name_of(*named), name_of(on_path->toolkit), on_path->toolkit.root),
                        use_env});
  }
}

void check_system_runtime(const Toolkit& toolkit, Findings& findings) {
  for (const auto& directory : system_library_dirs()) {
    const auto major = runtime_major_in(directory);
    if (!major) continue;
    if (*major == toolkit.version.major) return;
    findings.push_back({"system-runtime",
                        Severity::warning,
                        fmt::format("{} holds the runtime of CUDA {}, which a link by g++ takes instead of that of {}.",
                                    directory, *major, name_of(toolkit)),
                        {Remedy::use_shim()}});
    return;
  }
}

}  // namespace

Findings check_toolkit(const Situation& situation) {
  if (!situation.toolkit) {
    // A toolkit may be installed, and a setting may name one that is not.
    const std::string text =
        situation.context.finder().installed().empty() && situation.context.settings().text(Setting::toolkit).empty()
            ? "No CUDA toolkit was found."
            : std::string(before(situation.why_no_toolkit, "\nhelp:"));
    return {{"no-toolkit", Severity::error, text, {situation.suitable_toolkit()}}};
  }
  Findings findings;
  check_driver(*situation.toolkit, situation, findings);
  for (const Gpu gpu : situation.needs.hardware.gpus) check_gpu(gpu, *situation.toolkit, situation, findings);
  return findings;
}

Findings check_pytorch(const Situation& situation) {
  const auto& pytorch = situation.context.pytorch();
  if (!pytorch) return {};
  const std::string name = "PyTorch " + to_string(pytorch->version);
  if (!pytorch->cuda) {
    return {{"torch-without-cuda",
             Severity::warning,
             name + " here is built without CUDA, so no CUDA extension works with it.",
             {Remedy::by_hand("Install a CUDA build of PyTorch; pytorch.org gives the command.")}}};
  }
  Findings findings;
  const Gpus& gpus = situation.needs.hardware.gpus;
  const Targets own_code = gpus.empty() ? Targets() : targets_of_pytorch(*pytorch);
  for (const Gpu gpu : gpus) {
    if (own_code.empty() || serves(own_code, gpu)) continue;
    findings.push_back(
        {"torch-lacks-gpu",
         Severity::warning,
         fmt::format("{} has no code for your GPU {}, so it will not run there, whatever is built.", name,
                     gpu_name(gpu)),
         {Remedy::by_hand(fmt::format("Install a PyTorch that is built for {}.", releases_for(gpu, *pytorch->cuda)))}});
  }
  if (!situation.needs.hardware.runs_programs_of(*pytorch->cuda)) {
    findings.push_back(
        {"torch-beyond-driver",
         Severity::warning,
         fmt::format("{} is built for CUDA {}, which the driver is too old to run.", name, to_string(*pytorch->cuda)),
         {Remedy::by_hand("Install a PyTorch that is built for an older CUDA, or update the driver.")}});
  }
  if (situation.toolkit && situation.version().major != pytorch->cuda->major) {
    findings.push_back({"torch-mismatch",
                        Severity::error,
                        fmt::format("{} is built for CUDA {}, and refuses to build an extension with {}.", name,
                                    to_string(*pytorch->cuda), name_of(*situation.toolkit)),
                        {situation.suitable_toolkit()}});
  }
  return findings;
}

Findings check_environment(const Situation& situation) {
  if (!situation.toolkit) return {};
  Findings findings;
  const auto on_path = situation.context.finder().first_on_path();
  check_path(on_path, situation, findings);
  for (const char* variable : kRootVariables) check_root_variable(variable, on_path, situation.context, findings);
  check_system_runtime(*situation.toolkit, findings);
  return findings;
}

}  // namespace shim
