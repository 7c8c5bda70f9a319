// Remedies for what is wrong with the toolkit, the host compiler or the machine.
#include <thread>

#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/diagnosis/log/pattern.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

/// Whether nvcc refuses an architecture that the shim cannot read either, such as sm_8O with the letter O.
bool refuses_mistyped_architecture(const Clue& clue) {
  for (const std::string_view wording :
       {"Unsupported gpu architecture '{}'$", "Value '{}' is not defined for option 'gpu-"}) {
    if (const auto refused = match_line(wording, clue.line)) return !read_arch_wish(refused->front());
  }
  return false;
}

/// The headers and libraries that every toolkit has.
bool is_of_the_runtime(std::string_view file) {
  return file.starts_with("libcudart") ||
         is_one_of(file, {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h", "cuda_fp16.h",
                          "vector_types.h", "driver_types.h", "builtin_types.h", "libcudadevrt.a", "libculibos.a"});
}

bool is_of_the_driver(const Clue& clue) { return starts_with_any(clue.name, {"libcuda.so.", "libnvidia-ml.so."}); }

bool is_of_cuda(const Clue& clue, const Situation& situation) {
  return library_of_file(clue.name) || is_of_the_runtime(clue.name) || is_of_the_driver(clue) ||
         situation.provides(clue.name);
}

/// An installed toolkit that suits the build and has every one of `files`.
std::optional<Remedy> toolkit_with(const Clues& files, const Situation& situation) {
  std::vector<Toolkit> candidates = situation.context.finder().installed();
  std::erase_if(candidates, [&](const Toolkit& toolkit) {
    return !std::ranges::all_of(files, [&](const Clue& file) { return situation.provides(toolkit, file.name); });
  });
  const Toolkit* best = suitable_toolkit(situation.needs, candidates).installed;
  if (best == nullptr) return std::nullopt;
  return Remedy::use_toolkit(best->root, best->version);
}

}  // namespace

Remedy remedies::name_the_gpu() {
  return Remedy::by_hand("No GPU was found. Name the one that the build is for, as in --gpus 8.6.");
}

std::optional<HostCompiler> remedies::supported_compiler(const Situation& situation, int newest_gcc) {
  if (!situation.toolkit) return std::nullopt;
  for (const auto& name : find_host_compilers(host_processor(), *situation.toolkit)) {
    HostCompiler compiler = inspect_host_compiler(name, *situation.toolkit, situation.context.cache());
    const bool is_too_new = compiler.family == HostCompiler::Family::gcc && compiler.major > newest_gcc;
    const bool works = compiler.state == HostCompiler::State::working;
    if (works && !is_too_new && situation.toolkit->host_limits.allow(compiler)) return compiler;
  }
  return std::nullopt;
}

Options remedies::through_shim(const Situation& /*situation*/, Clues& clues) {
  // The shim cannot repair a mistyped architecture, so using it would not help.
  std::erase_if(clues, refuses_mistyped_architecture);
  return {{Remedy::use_shim()}};
}

Options remedies::shim_error(const Situation& /*situation*/, Clues& clues) {
  if (contains(clues.front().line, "no such program")) return {{Remedy::by_hand("Check the command, or install it.")}};
  return {{Remedy::by_hand("", "nvcc-shim doctor")}};
}

Options remedies::no_nvcc(const Situation& situation, Clues& /*clues*/) {
  return {{situation.toolkit ? Remedy::use_shim() : situation.suitable_toolkit()}};
}

Options remedies::host_compiler(const Situation& situation, Clues& clues) {
  if (!situation.toolkit || supported_compiler(situation)) return no_nvcc(situation, clues);
  return {{Remedy::add_library(std::string(kHostCompilerPackage), situation.version())}};
}

Options remedies::gcc_11(const Situation& situation, Clues& /*clues*/) {
  constexpr int kNewestThatWorks = 10;
  const auto compiler = supported_compiler(situation, kNewestThatWorks);
  if (compiler && compiler->family == HostCompiler::Family::gcc) {
    return {{Remedy::change_setting("host-compiler", compiler->path)}};
  }
  return {{Remedy::by_hand("Install g++ 10, and build again with --host-compiler g++-10.")}};
}

Options remedies::new_glibc(const Situation& situation, Clues& /*clues*/) {
  return {{Remedy::use_shim()}, {situation.toolkit_between(kFirstForEveryGlibc, situation.needs.newest)}};
}

Options remedies::missing_library(const Situation& situation, Clues& clues) {
  std::erase_if(clues, [&](const Clue& clue) { return !is_of_cuda(clue, situation); });
  if (std::ranges::any_of(clues, is_of_the_driver)) {
    return {{Remedy::by_hand("It comes with NVIDIA's driver. Install that, or run the program on another machine.")}};
  }
  if (!situation.toolkit) return {{situation.suitable_toolkit()}};

  Clues lacking = clues;
  std::erase_if(lacking, [&](const Clue& clue) { return situation.provides(clue.name); });
  if (lacking.empty()) return {{Remedy::use_shim()}};
  // Another toolkit costs a rebuild, but no download.
  if (const auto other = toolkit_with(lacking, situation)) return {{*other}};

  Remedies downloads;
  for (const Clue& clue : lacking) {
    const auto library = library_of_file(clue.name);
    if (library) append_once(downloads, Remedy::add_library(std::string(*library), situation.version()));
  }
  return {downloads};
}

Options remedies::driver_library(const Situation& situation, Clues& clues) {
  Remedies remedies{Remedy::add_feature("driver-stub")};
  for (const Clue& clue : clues) {
    const auto library = library_of_file(clue.name);
    if (library && situation.toolkit && !situation.provides(clue.name)) {
      remedies.push_back(Remedy::add_library(std::string(*library), situation.version()));
    }
  }
  return {remedies};
}

Options remedies::lto_library(const Situation& situation, Clues& /*clues*/) {
  // nvcc names this library's place after any -Xnvlink option, so no rule can correct it.
  std::vector<Toolkit> candidates = situation.context.finder().installed();
  std::erase_if(candidates,
                [](const Toolkit& toolkit) { return !path_exists(toolkit.root / "nvvm/lib64/libnvvm.so"); });
  return {{toolkit_remedy(situation.needs, candidates)}};
}

Options remedies::sccache_architectures(const Situation& situation, Clues& /*clues*/) {
  if (!find_program("sccache")) return {};
  const Remedy without = Remedy::by_hand("Take sccache off PATH for this build.");
  if (situation.needs.hardware.gpus.size() != 1) return {{without}};
  return {{Remedy::change_setting("arch-mode", "only")}, {without}};
}

Options remedies::code_for_gpu(const Situation& situation, Clues& /*clues*/) {
  const Remedy cover = Remedy::change_setting("arch-mode", "cover");
  if (situation.needs.hardware.gpus.empty()) {
    return {{Remedy::by_hand("Build again from clean with --arch-mode cover, and name the GPU, as in --gpus 8.6.")}};
  }
  if (situation.toolkit && situation.toolkit->suits(situation.needs.hardware)) return {{cover}};
  return {{situation.suitable_toolkit(), cover}};
}

Options remedies::old_driver(const Situation& situation, Clues& /*clues*/) {
  if (!situation.needs.hardware.driver) {
    return {{Remedy::by_hand("No working driver was found. Install one, or run the program on another machine.")}};
  }
  return {{situation.suitable_toolkit()}};
}

Options remedies::cmake_native(const Situation& situation, Clues& /*clues*/) {
  if (situation.needs.hardware.gpus.empty()) return {{name_the_gpu()}};
  const std::string list = replace_all_copy(gpu_names(situation.needs.hardware.gpus, ";"), ".", "");
  return {{Remedy::add_feature("cmake-native")},
          {Remedy::by_hand(fmt::format("Configure a new build directory, or give CMake {}.",
                                       shell_quote("-DCMAKE_CUDA_ARCHITECTURES=" + list)))}};
}

Options remedies::fewer_jobs(const Situation& situation, Clues& /*clues*/) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  const int so_far = parse_number(situation.context.settings().text(Setting::jobs)).value_or(cores);
  return {{Remedy::change_setting("jobs", std::to_string(std::max(1, so_far / 4)))},
          {Remedy::by_hand("One compiler at a time is still too much. Free some memory, or add swap space.")}};
}

Options remedies::empty_submodule(const Situation& situation, Clues& clues) {
  std::erase_if(clues,
                [&](const Clue& clue) { return clue.kind == Clue::Kind::missing_file && is_of_cuda(clue, situation); });
  const Words empty = situation.project.empty_submodules();
  if (empty.empty()) return {};
  return {{Remedy::by_hand(fmt::format("Nothing is in {}.", shell_join(empty)),
                           "git submodule update --init --recursive")}};
}

Options remedies::other_dependency(const Situation& situation, Clues& clues) {
  if (const Paths copies = situation.project.files_ending_in({"/" + clues.front().name}); !copies.empty()) {
    return {{Remedy::by_hand(
        fmt::format("The project has it as {}, where this step does not look.", shell_quote(copies.front())))}};
  }
  if (clues.front().name == "Python.h") {
    return {{Remedy::by_hand("Install Python's headers: the package python3-dev on Debian and Ubuntu.")}};
  }
  return {
      {Remedy::by_hand(fmt::format("If a library provides it, install that library's development package.\n"
                                   "On Debian and Ubuntu, `apt-file search {}` names the package.",
                                   shell_quote(clues.front().name)))}};
}

}  // namespace shim
