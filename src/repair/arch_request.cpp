#include "nvcc_shim/repair/arch_request.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/cuda/target_repair.hpp"

namespace shim {
namespace {

/// What stands for "native" or for failed detection.
Targets local_targets(const ArchEntry& entry, const Facts& facts, ArchRequest& request) {
  Targets targets;
  for (const Gpu gpu : facts.platform.hardware().gpus) targets.push_back(machine_code({gpu}));
  if (entry.well_formed) request.resolves_native = facts.policy.gpus_listed;
  if (targets.empty() && entry.well_formed) return facts.toolkit.default_targets();
  request.guessed = targets.empty();
  request.detected = !request.guessed;
  return request.guessed ? fallback_targets(facts.toolkit.archs) : targets;
}

bool has_conflict(const ArchRequest& request) {
  for (const auto& entry : request.by_entry) {
    for (const auto& target : entry) {
      if (effective_code(target).arch.suffix != 'f') continue;
      const auto clashes = [&](const Target& other) { return !has(entry, other) && conflict(target, other); };
      if (std::ranges::any_of(request.targets, clashes)) return true;
    }
  }
  return false;
}

bool breaks_phase_limit(const ArchRequest& request, const CommandLine& line, Version release) {
  const Phase phase = phase_of(line);
  if (phase == Phase::ptx) return sources_of(request.targets).size() > 1;
  if (phase == Phase::cubin) return request.targets.size() > 1 || request.targets.front().code.form == Form::ptx;
  if (!lto_takes_only_arch(line)) return false;
  const ArchWish wish = request.options.entries.front().wish.value_or(ArchWish());
  return line.has(Id::gencode) || line.has(Id::code) || ((wish.all || wish.all_major) && release < kFirstWithLtoForAll);
}

}  // namespace

bool lto_takes_only_arch(const CommandLine& line) { return line.has(Id::dlto) && compiles_cuda(line); }

std::optional<ArchRequest> read_arch_request(const CommandLine& line, const Facts& facts) {
  const ArchSupport& support = facts.toolkit.archs;
  ArchRequest request{read_arch_options(line)};
  for (const auto& entry : request.options.entries) {
    if (!entry.wish) return std::nullopt;
    const Targets local = entry.wish->local_gpus ? local_targets(entry, facts, request) : Targets();
    add_targets(request.targets, request.by_entry.emplace_back(targets_of(*entry.wish, support, local)));
    if (!entry.well_formed) request.broken = true;
  }
  if (request.targets.empty()) return request;
  const auto is_typo = [&](Arch arch) { return arch.number > kHighestPlausibleNumber && !support.knows(arch); };
  const auto has_typo = [&](const Target& target) { return is_typo(target.source) || is_typo(target.code.arch); };
  if (std::ranges::any_of(request.targets, has_typo)) return std::nullopt;
  const auto accepted = [&](const Target& target) { return support.accepts(target); };
  request.broken = request.broken || !std::ranges::all_of(request.targets, accepted) || has_conflict(request) ||
                   breaks_phase_limit(request, line, facts.toolkit.version);
  return request;
}

}  // namespace shim
