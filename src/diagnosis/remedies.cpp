#include "nvcc_shim/diagnosis/remedies.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/cuda/target_repair.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

constexpr Version kLastWithTextureReferences{11, 8};
/// The first whose math headers agree with those of glibc 2.42.
constexpr Version kFirstForNewGlibc{13, 2};

/// The file that a compiler, the linker or the loader reports missing.
std::string missing_file(std::string_view line) {
  if (const auto name = after(line, "cannot find -l"); !name.empty()) {
    const auto library = name.substr(0, name.find_first_of(": "));
    const bool is_static = contains(library, "_static") || is_one_of(library, {"cudadevrt", "culibos"});
    return fmt::format("lib{}{}", library, is_static ? ".a" : ".so");
  }
  const auto lead = before(before(before(line, ": cannot open"), ": No such"), "' file not found");
  return std::string(lead.substr(lead.find_last_of(" '") + 1));
}

std::string_view conda_packages_for(std::string_view file) {
  for (const std::string_view separate : {"cudnn", "nccl", "cutensor"}) {
    if (contains(file, separate)) return separate;
  }
  if (file.starts_with("nvtx3/")) return "cuda-nvtx-dev";
  // The first NVTX library went in CUDA 12.9.
  if (contains(file, "nvToolsExt")) return "cuda-nvtx-dev cuda-version=12.8";
  if (file == "nvml.h") return "cuda-nvml-dev";
  return file.ends_with(".a") ? "cuda-libraries-static" : "cuda-libraries-dev";
}

bool has_file(const Toolkit& toolkit, const std::string& name) {
  const auto library =
      fmt::format("{}/{{,stubs/}}{}*", escape_pattern(toolkit.library_dir.native()), escape_pattern(name));
  return path_exists(fmt::format("{}/{}", toolkit.include_dir, name)) || !glob(library).empty();
}

class SymptomAdvice {
 public:
  SymptomAdvice(const LogScan& scan, const Context& context) : scan_(scan), context_(context) {}

  Finding for_symptom(Symptom symptom, const std::string& line) const {
    switch (symptom) {
      case Symptom::bypassed_shim:
        return bypassed();
      case Symptom::texture_references:
        return {"texture-references", Severity::error,
                "The source uses texture or surface references, which CUDA 12 removed. It needs CUDA 11.",
                switch_toolkit(
                    context_, [](const Toolkit& t) { return t.version <= kLastWithTextureReferences; },
                    kLastWithTextureReferences)};
      case Symptom::old_shuffles:
        return old_shuffles();
      case Symptom::removed_function:
        return needs_legacy("removed-function", "The source calls a function that CUDA 13 removed or changed.");
      case Symptom::removed_field:
        return needs_legacy("removed-field", "The source reads a field of cudaDeviceProp that CUDA 13 removed.");
      case Symptom::removed_status:
        return needs_legacy("removed-status", "The source names a cuFFT status that CUDA 13 removed.");
      case Symptom::removed_library_name:
        return removed_library_name();
      case Symptom::multi_device_launch:
        return {"multi-device-launch", Severity::error,
                "The source uses cooperative launches across devices, which CUDA 13 removed.",
                switch_toolkit(
                    context_, [](const Toolkit& t) { return t.version < kFirstWithRemovals; }, kLastWithLockStepWarps)};
      case Symptom::cxx_runtime:
        return needs_legacy(
            "cxx-runtime",
            "Objects of CUDA 13 need the C++ library, but the project links with a C compiler. Build from clean.");
      case Symptom::old_standard:
        return needs_legacy(
            "old-standard",
            "The toolkit's Thrust, CUB or libcu++ needs a later C++ standard than the project asks for.");
      case Symptom::moved_headers:
        return needs_legacy("moved-headers",
                            "CUDA 13 moved Thrust, CUB and libcu++ to include/cccl, where g++ does not look.");
      case Symptom::template_stub:
        return needs_legacy(
            "template-stub",
            "CUDA 13 hides a kernel from other files and libraries, which the project relies on. Build from clean.");
      default:
        return for_toolchain(symptom, line);
    }
  }

 private:
  Finding for_toolchain(Symptom symptom, const std::string& line) const {
    switch (symptom) {
      case Symptom::missing_library:
        return missing_library(line);
      case Symptom::no_lto_library:
        return no_lto_library();
      case Symptom::mixed_runtimes:
        return {"mixed-runtimes", Severity::error,
                "The compiler, headers and runtime come from different toolkits, or the runtime is not linked. Build "
                "from clean with one toolkit.",
                run_with(mount_flag())};
      case Symptom::no_kernel_image:
        return no_kernel_image();
      case Symptom::unsupported_ptx:
        return {"unsupported-ptx", Severity::error,
                "The program has only PTX for this GPU, from a toolkit that is newer than the driver. Build from clean "
                "with machine code for the GPU.",
                run_with("--arch-mode cover")};
      case Symptom::old_driver:
        return {
            "old-driver", Severity::error,
            "The driver is missing, or older than the toolkit's major version. An older toolkit needs no new driver.",
            switch_toolkit(
                context_, [&](const Toolkit& t) { return hardware().driver && t.suits(hardware()); },
                release_for(hardware()))};
      case Symptom::host_compiler:
        return {"host-compiler", Severity::error,
                "The host compiler is missing or too new for the toolkit. The shim picks a supported one, or names the "
                "package to install.",
                run_with(mount_flag())};
      case Symptom::new_glibc:
        return {"new-glibc", Severity::error,
                "The toolkit's math headers clash with those of glibc 2.41 and later. It takes a newer toolkit, or "
                "conda's g++, which brings an older glibc.",
                switch_toolkit(
                    context_, [&](const Toolkit& t) { return t.version >= kFirstForNewGlibc && t.suits(hardware()); },
                    kFirstForNewGlibc)};
      default:
        return for_other_tool(symptom);
    }
  }

  static Finding for_other_tool(Symptom symptom) {
    switch (symptom) {
      case Symptom::no_nvcc:
        return {"no-nvcc", Severity::error, "The build found no nvcc.", run_with("")};
      case Symptom::gcc_11_bug:
        return {"gcc-11", Severity::error, "CUDA 11.4 and 11.5 cannot read the <functional> of gcc 11.",
                fmt::format("sudo apt install g++-10 && {}", run_with("--host-compiler g++-10"))};
      case Symptom::torch_mismatch:
        return {"torch-mismatch", Severity::error,
                "PyTorch needs a toolkit of its own CUDA major version, which `run` prefers when no variable names "
                "another.",
                "env -u CUDA_HOME -u CUDA_PATH nvcc-shim run -- pip install --no-build-isolation ."};
      case Symptom::torch_no_gpu:
        return {"torch-no-gpu", Severity::error,
                "PyTorch sees no GPU and has no architecture list. Name the GPU that the build is for.",
                "nvcc-shim run --gpus 8.6 -- pip install --no-build-isolation ."};
      case Symptom::cmake_no_gpu:
        return {"cmake-no-gpu", Severity::error,
                "CMake cannot resolve the architecture \"native\" without a GPU. Name the GPU that the build is for.",
                "nvcc-shim run -- cmake -B build -DCMAKE_CUDA_ARCHITECTURES=86"};
      default:
        return {"shim-error", Severity::error, "The shim said why the build failed.", "nvcc-shim doctor"};
    }
  }

  const Hardware& hardware() const { return context_.target_hardware(); }

  /// Debian's /usr is no path to mount a toolkit on.
  std::string mount_flag() const {
    const std::string& root = scan_.called_root().empty() ? scan_.included_root() : scan_.called_root();
    return root.empty() || is_one_of(root, {"/usr", "/usr/local"}) ? "" : fmt::format("--mount {}", shell_quote(root));
  }

  Finding bypassed() const {
    const auto where = scan_.called_root().empty() ? "" : fmt::format(", from {}", scan_.called_root());
    return {"bypassed-shim", Severity::error,
            fmt::format("The build called nvcc directly{}, or with a typo that the shim does not guess at. Build from "
                        "clean through the shim.",
                        where),
            run_with(mount_flag())};
  }

  Finding old_shuffles() const {
    const auto has_old_warps = [](const Toolkit& t) {
      return !t.archs.empty() && t.archs.lowest().number < kIndependentThreads;
    };
    return {"old-shuffles", Severity::error,
            "The source uses warp shuffles or votes without _sync, which exist only below compute_70. It needs a "
            "toolkit before CUDA 13, "
            "and the project's architectures set to 6.1 or lower; newer GPUs run that code too.",
            switch_toolkit(context_, has_old_warps, kLastWithLockStepWarps)};
  }

  Finding removed_library_name() const {
    const int major = chosen_toolkit().value_or(Toolkit()).version.major;
    const Version older =
        major == 0 || major >= kFirstWithRemovals.major ? kLastWithLockStepWarps : kLastWithTextureReferences;
    return {"removed-library-name", Severity::error,
            "The source uses a name or signature that this toolkit's libraries lack. In an old project, it was "
            "probably removed: build from clean with an earlier major version.",
            switch_toolkit(
                context_, [&](const Toolkit& t) { return t.version <= older; }, older)};
  }

  Finding needs_legacy(std::string_view id, std::string_view cause) const {
    const std::string mount = mount_flag();
    return {id, Severity::error,
            fmt::format("{} The legacy setting restores this; so does a toolkit before CUDA 13.", cause),
            run_with(fmt::format("--legacy{}{}", mount.empty() ? "" : " ", mount))};
  }

  std::optional<Toolkit> chosen_toolkit() const {
    try {
      return context_.toolkit_for_build().toolkit;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  Finding missing_library(const std::string& line) const {
    const std::string file = missing_file(line);
    const bool at_run_time = contains(line, "shared object");
    const auto finding = [&](std::string_view where, std::string fix) {
      if (at_run_time) fix = replace_all(fix, "-- make", "-- ./PROGRAM");
      return Finding{"missing-library", Severity::error, fmt::format("{} was not found. {}", in_quotes(file), where),
                     fix};
    };
    if (file.starts_with("libcuda.so.")) return finding("It belongs to NVIDIA's driver.", "nvcc-shim doctor");
    const auto has_it = [&](const Toolkit& toolkit) { return has_file(toolkit, file); };
    if (const auto chosen = chosen_toolkit(); chosen && has_it(*chosen)) {
      return finding(fmt::format("{} has it, but was not searched.", name_of(*chosen)), run_with(mount_flag()));
    }
    if (std::ranges::any_of(context_.finder().installed(), has_it)) {
      return finding("Another installed toolkit has it.", switch_toolkit(context_, has_it, {}));
    }
    return finding("No installed toolkit has it.",
                   fmt::format("conda install -c conda-forge cuda-nvcc {}", conda_packages_for(file)));
  }

  /// nvcc names this library's place after any -Xnvlink option, so no rule can correct it.
  Finding no_lto_library() const {
    const auto can_link = [&](const Toolkit& toolkit) {
      return toolkit.suits(hardware()) && path_exists(toolkit.root / "nvvm/lib64/libnvvm.so");
    };
    return {"no-lto-library", Severity::error,
            "Device LTO (-dlto) needs nvvm/lib64/libnvvm.so, which pip's and Debian's toolkits keep elsewhere. Build "
            "from clean with another toolkit, or turn off the project's LTO.",
            switch_toolkit(context_, can_link, release_for(hardware()))};
  }

  Finding no_kernel_image() const {
    std::string fix = run_with(hardware().gpus.empty() ? "--arch-mode cover --gpus 8.6" : "--arch-mode cover");
    if (!hardware().gpus.empty() && !chosen_toolkit().value_or(Toolkit()).suits(hardware())) {
      fix = switch_toolkit(
          context_, [&](const Toolkit& t) { return t.suits(hardware()); }, release_for(hardware()));
      fix = replace_all(fix, " -- ", " --arch-mode cover -- ");
    }
    return {"no-kernel-image", Severity::error,
            fmt::format("The program holds no code for this GPU. Build from clean with code for it{}",
                        hardware().gpus.empty() ? ", giving its compute capability in place of 8.6." : "."),
            fix};
  }

  const LogScan& scan_;
  const Context& context_;
};

}  // namespace

Findings explain_symptoms(const LogScan& scan, const Context& context) {
  const SymptomAdvice remedies(scan, context);
  Findings findings;
  for (const auto& [symptom, line] : scan.symptoms()) {
    findings.emplace_back(remedies.for_symptom(symptom, line)).evidence = line;
  }
  return findings;
}

}  // namespace shim
