#include "nvcc_shim/diagnosis/machine_checks.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

class MachineCheck {
 public:
  MachineCheck(const Context& context, const Toolkit& chosen)
      : context_(context),
        chosen_(chosen),
        hardware_(context.target_hardware()),
        on_path_(context.finder().first_on_path()) {}

  Findings run() {
    check_driver();
    for (const Gpu gpu : hardware_.gpus) check_gpu(gpu);
    check_path();
    check_root_variables();
    check_system_runtime();
    return findings_;
  }

 private:
  std::string suitable_toolkit() const {
    return switch_toolkit(
        context_, [&](const Toolkit& toolkit) { return toolkit.suits(hardware_); }, release_for(hardware_));
  }

  void check_driver() {
    if (!hardware_.driver || hardware_.compiles_ptx_of(chosen_.version)) return;
    const auto gap = fmt::format("The driver supports CUDA {}, and the toolkit is {}", to_string(*hardware_.driver),
                                 name_of(chosen_));
    if (hardware_.runs_programs_of(chosen_.version)) {
      findings_.push_back({"ptx-beyond-driver", Severity::warning,
                           gap + ". Programs run only if they hold machine code for the GPU.",
                           run_with("--arch-mode cover")});
    } else {
      findings_.push_back({"toolkit-beyond-driver", Severity::error,
                           gap + ", so its programs will not start. An older toolkit needs no new driver.",
                           suitable_toolkit()});
    }
  }

  void check_gpu(Gpu gpu) {
    if (chosen_.archs.empty() || chosen_.archs.machine_code_for(gpu)) return;
    if (gpu < chosen_.archs.lowest().number) {
      findings_.push_back({"toolkit-too-new", Severity::error,
                           fmt::format("{} is too new for GPU {}, which needs {}.", name_of(chosen_), gpu_name(gpu),
                                       releases_for(gpu, chosen_.version)),
                           suitable_toolkit()});
    } else {
      findings_.push_back({"toolkit-too-old",
                           hardware_.compiles_ptx_of(chosen_.version) ? Severity::warning : Severity::error,
                           fmt::format("{} is too old for GPU {}, which then runs only PTX. Machine code needs {}.",
                                       name_of(chosen_), gpu_name(gpu), releases_for(gpu, chosen_.version)),
                           suitable_toolkit()});
    }
  }

  void check_path() {
    const auto first = find_program("nvcc");
    if (!first || inspect_nvcc(*first, context_.cache())) {
      findings_.push_back(
          {"shim-not-on-path", Severity::note,
           first ? fmt::format("`nvcc` is {}, not the shim.", *first) : "There is no `nvcc` on PATH.",
           fmt::format("export PATH={}:\"$PATH\"", shell_quote(context_.installation().prefix / "bin"))});
    }
    if (!on_path_) return;
    const auto newer = [&](const Toolkit& toolkit) {
      return toolkit.version > on_path_->toolkit.version && toolkit.suits(hardware_);
    };
    if (const Toolkit* hidden = best_toolkit(context_.finder().installed(), hardware_, newer)) {
      findings_.push_back({"shadowed-toolkit", Severity::warning,
                           fmt::format("{} ({}) comes first on PATH and shadows {} in {}.", on_path_->program,
                                       name_of(on_path_->toolkit), name_of(*hidden), hidden->root),
                           fmt::format("eval \"$(nvcc-shim env --toolkit {})\"", shell_quote(hidden->root))});
    }
  }

  void check_root_variables() {
    const std::string fix = "eval \"$(nvcc-shim env)\"";
    for (const char* variable : kRootVariables) {
      const std::string root(env(variable));
      if (root.empty()) continue;
      const auto named = context_.finder().at(root);
      const auto shown = fmt::format("{} is {}", variable, in_quotes(root));
      if (!named) {
        findings_.push_back({"root-variable-empty", Severity::warning,
                             shown + ", which holds no toolkit. Builds that use it will fail.", fix});
        continue;
      }
      if (!read_view_marker(root)) {
        findings_.push_back({"root-variable-bypasses", Severity::warning,
                             shown + ", so builds that use it, such as PyTorch's, bypass the shim.", fix});
      }
      if (!read_view_marker(root) && on_path_ && on_path_->toolkit.nvcc != named->nvcc) {
        findings_.push_back({"root-variable-disagrees", Severity::warning,
                             fmt::format("{} ({}), but PATH leads to {} in {}. A build may mix the two.", shown,
                                         name_of(*named), name_of(on_path_->toolkit), on_path_->toolkit.root),
                             fix});
      }
    }
  }

  void check_system_runtime() {
    for (const auto& directory : system_library_dirs()) {
      const auto major = runtime_major_in(directory);
      if (!major) continue;
      if (*major == chosen_.version.major) return;
      findings_.push_back(
          {"system-runtime", Severity::warning,
           fmt::format("{} holds the cudart of CUDA {}, which a link by g++ takes instead of that of {}.", directory,
                       *major, name_of(chosen_)),
           run_with("")});
      return;
    }
  }

  const Context& context_;
  const Toolkit& chosen_;
  const Hardware& hardware_;
  std::optional<PathToolkit> on_path_;
  Findings findings_;
};

}  // namespace

Findings check_machine(const Context& context, const Toolkit& chosen) { return MachineCheck(context, chosen).run(); }

}  // namespace shim
