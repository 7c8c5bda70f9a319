#include "nvcc_shim/mend/remedies.hpp"

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

/// The headers and libraries that every toolkit has.
bool is_of_the_runtime(std::string_view file) {
  return file.starts_with("libcudart") ||
         is_one_of(file, {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h", "cuda_fp16.h",
                          "vector_types.h", "driver_types.h", "builtin_types.h", "libcudadevrt.a", "libculibos.a"});
}

}  // namespace

bool may_be_at_least(Version release, const Situation& situation) {
  return !situation.toolkit || situation.version() >= release;
}

Remedy toolkit_before(Version release, const Situation& situation) {
  return situation.toolkit_between({}, {release.major - 1, 9});
}

const Toolkit* toolkit_that_compiles(const Situation& situation) {
  if (situation.tool == nullptr || !situation.toolkit) return nullptr;
  std::vector<const Toolkit*> candidates;
  for (const Toolkit& toolkit : situation.context.finder().installed()) {
    if (toolkit.version != situation.version() && suits(toolkit, situation.needs)) candidates.push_back(&toolkit);
  }
  for (size_t i = 0; i < candidates.size(); ++i) {
    // They are sorted by version. Each trial costs a compile, so only the ends of each major version get one.
    const auto has_same_major = [&](size_t other) {
      return other < candidates.size() && candidates[other]->version.major == candidates[i]->version.major;
    };
    const bool is_between_others = i > 0 && has_same_major(i - 1) && has_same_major(i + 1);
    if (!is_between_others &&
        situation.is_mended_by(Remedy::use_toolkit(candidates[i]->root, candidates[i]->version))) {
      return candidates[i];
    }
  }
  return nullptr;
}

std::optional<HostCompiler> supported_compiler(const Situation& situation, int newest_gcc) {
  if (!situation.toolkit) return std::nullopt;
  for (const auto& name : find_host_compilers(host_processor(), *situation.toolkit)) {
    HostCompiler compiler = inspect_host_compiler(name, *situation.toolkit, situation.context.cache());
    const bool is_too_new = compiler.family == HostCompiler::Family::gcc && compiler.major > newest_gcc;
    const bool works = compiler.state == HostCompiler::State::working;
    if (works && !is_too_new && situation.toolkit->host_limits.allow(compiler)) return compiler;
  }
  return std::nullopt;
}

void collect_restored(std::string_view feature, const Situation& situation, const Clues& clues, Clues& restored,
                      Remedies& remedies) {
  const std::string list = read_text(situation.context.installation().compat_dir() / feature / "names.txt");
  const auto names = split(list, "\n");
  for (const Clue& clue : clues) {
    const auto is_part_of_clue = [&](std::string_view name) {
      if (clue.kind == Clue::Kind::text) return !find_identifier(clue.line, name).empty();
      return has(split(clue.name, ":"), name);
    };
    if (std::ranges::none_of(names, is_part_of_clue)) continue;
    restored.push_back(clue);
    append_once(remedies, Remedy::add_feature(std::string(feature)));
  }
}

bool is_of_the_driver(const Clue& clue) { return starts_with_any(clue.name, {"libcuda.so.", "libnvidia-ml.so."}); }

bool is_of_cuda(const Clue& clue, const Situation& situation) {
  return library_of_file(clue.name) || is_of_the_runtime(clue.name) || is_of_the_driver(clue) ||
         situation.provides(clue.name);
}

Remedies for_these_sources(std::string_view entry, const Situation& situation) {
  if (situation.tool == nullptr) return {Remedy::add_feature(std::string(entry))};
  Remedies remedies;
  for (const Path& source : situation.tool->call().sources) {
    remedies.push_back(Remedy::add_feature(limited_to_file(entry, source, situation.project.directory())));
  }
  return remedies;
}

Remedies for_this_output(std::string_view entry, const Situation& situation) {
  if (situation.tool == nullptr || situation.tool->call().outputs.empty()) {
    return {Remedy::add_feature(std::string(entry))};
  }
  return {Remedy::add_feature(
      limited_to_file(entry, situation.tool->call().outputs.front(), situation.project.directory()))};
}

Remedy ask_the_author() {
  return Remedy::by_hand("The README may name a step that makes or unpacks it. Otherwise its author has left it out.");
}

Remedy name_the_gpu() {
  return Remedy::by_hand("No GPU was found. Name the one that the build is for, as in --gpus 8.6.");
}

Options code_for_gpu(const Situation& situation, Clues& /*clues*/) {
  const Remedy cover = Remedy::change_setting("arch-mode", "cover");
  if (situation.needs.hardware.gpus.empty()) {
    return {{Remedy::by_hand("Build again from clean with --arch-mode cover, and name the GPU, as in --gpus 8.6.")}};
  }
  if (situation.toolkit && situation.toolkit->suits(situation.needs.hardware)) return {{cover}};
  return {{situation.suitable_toolkit(), cover}};
}

Remedies without_build_isolation() {
  // pip reads 0 as "no isolation", against the variable's name.
  return {Remedy::set_variable("PIP_NO_BUILD_ISOLATION", "0"), Remedy::set_variable("UV_NO_BUILD_ISOLATION", "1")};
}

}  // namespace shim
