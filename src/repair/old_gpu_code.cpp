#include "nvcc_shim/repair/old_gpu_code.hpp"

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/inspect/arch_conditions.hpp"
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/repair/feature_flags.hpp"

namespace shim {
namespace {

/// The mark is a macro, so that a compiler cache behind the shim tells the two kinds of object apart.
constexpr std::string_view kLoweringMacro = "NVCC_SHIM_LOCK_STEP";

/// The virtual architecture whose code the target GPU would run, or else the highest.
Arch asked_for(const Targets& request, const Gpus& gpus) {
  std::vector<Arch> sources = sources_of(request);
  while (sources.size() > 1 && !gpus.empty() && sources.back().number > gpus.back()) sources.pop_back();
  return sources.back();
}

/// Those that choose their code by __CUDA_ARCH__, which must agree with the target of the PTX.
Words toolkit_headers_in(std::string_view text, const Facts& facts) {
  Words headers;
  for (const auto& name : includes_of(text)) {
    const bool chooses = starts_with_any(
        name, {"thrust/", "cub/", "cuda/", "cuda_fp", "cuda_bf", "cooperative_groups", "curand_kernel", "mma.h"});
    const auto holds_it = [&](const Path& directory) {
      return !directory.empty() && facts.files.exists(directory / name);
    };
    if (chooses && (holds_it(facts.toolkit.include_dir) || holds_it(facts.toolkit.cccl_dir))) {
      append_once(headers, name);
    }
  }
  return headers;
}

}  // namespace

bool can_lower(const Facts& facts) { return !has_lock_step_warps(facts.toolkit.archs) && facts.trials.can_lower_ptx(); }

Arch ask_for_lowering(const Targets& request, const CommandLine& line, Change& change) {
  constexpr int kHighestLevel = 61;
  const Arch level{std::clamp(sources_of(request).back().number, kUsualLockStepLevel, kHighestLevel)};
  if (compiles_cuda(line) && !lowering_level(line)) {
    change.insert(line.front(), {fmt::format("-D{}={}", kLoweringMacro, level.number)});
  }
  return level;
}

std::optional<int> lowering_level(const CommandLine& line) {
  for (const size_t i : line.all(Id::define)) {
    if (before(line[i].value, "=") == kLoweringMacro) return parse_number(after(line[i].value, "="));
  }
  return std::nullopt;
}

void keep_meaning(const Targets& request, Arch seen, const CommandLine& line, const Facts& facts, Change& change) {
  const Arch asked = asked_for(request, facts.platform.hardware().gpus);
  if (!compiles_cuda(line) || asked.number == seen.number) return;
  Paths sources;
  for (const size_t i : inputs_of(line)) {
    if (line[i].id == Id::cuda_source || line.has(Id::language)) sources.emplace_back(line[i].word);
  }
  const Words directories = include_dirs_of(line);
  const std::string text = facts.files.source_text(sources, {directories.begin(), directories.end()});

  if (loses_code(text, asked.number * 10, seen.number * 10)) {
    Words words{fmt::format("-DNVCC_SHIM_ASKED_ARCH={}0", asked.number)};
    for (const auto& header : toolkit_headers_in(text, facts)) append(words, Words{"-include", path_value(header)});
    append(words, Words{"-include", path_value(facts.policy.features.directory / "common/asked_arch.h")});
    change.insert(line.size(), words);
    change.reason += fmt::format("\nnote: the project's own lines still see __CUDA_ARCH__ as {}0", asked.number);
  }
  // The file that defines a variable must take part too, and it may have no call of its own.
  const bool may_name_symbol = contains_any(text, {"ToSymbol", "FromSymbol", "GetSymbol", "__constant__"}) ||
                               (asked.number < 30 && contains(text, "__device__"));
  if (asked.number < std::min(seen.number, 50) && may_name_symbol &&
      !features_of_line(line, facts).has("symbol-names")) {
    add_feature_flags({{"symbol-names"}, facts.policy.features.directory}, line, facts, change);
  }
}

}  // namespace shim
