// Decides which targets a line should build.

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/repair/arch_report.hpp"
#include "nvcc_shim/repair/arch_writer.hpp"
#include "nvcc_shim/repair/feature_flags.hpp"
#include "nvcc_shim/repair/old_gpu_code.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

class ArchRepair {
 public:
  ArchRepair(const CommandLine& line, const Facts& facts, const ArchRequest& request)
      : line_(line), facts_(facts), support_(facts.toolkit.archs), phase_(phase_of(line)), request_(request) {}

  Changes run() const {
    if (features_of_line(line_, facts_).has("old-warps") && has_device_code()) return keep_old_warps();
    if (request_.options.entries.empty()) return replace_default();
    const bool may_change =
        request_.broken || request_.resolves_native || follows_gpus() || wants_specific_only() || wants_own_gpu();
    if (!may_change) return drop_rejected_overrides();
    const RepairedTargets repaired =
        request_.broken ? repair_targets(request_.targets, support_) : RepairedTargets{request_.targets};
    const Targets targets = without_plain_twins(fit_phase(repaired));
    if (!request_.broken && !request_.resolves_native && same_targets(targets, request_.targets)) return keep_line();
    const bool lowers = asks_for_lock_step() && can_lower(facts_);
    Change change = describe_change(repaired, targets, lowers);
    (lowers ? write_lowered_targets : write_targets)(targets, request_, line_, change);
    if (request_.broken && !targets.empty() && !support_.knows(sources_of(request_.targets).back())) {
      const Arch seen = lowers ? ask_for_lowering(request_.targets, line_, change) : sources_of(targets).back();
      if (seen.number > sources_of(request_.targets).back().number || lowers) {
        keep_meaning(request_.targets, seen, line_, facts_, change);
      }
    }
    return {change};
  }

 private:
  const Gpus& gpus() const { return facts_.platform.hardware().gpus; }
  bool follows_gpus() const {
    return facts_.policy.arch_mode != ArchMode::repair && input_count(line_) > 0 && !gpus().empty();
  }
  bool has_device_code() const {
    return input_count(line_) > 0 && phase_ != Phase::query && (compiles_cuda(line_) || !is_per_file(phase_));
  }

  /// A line that names only GPUs before 7.0 was written for their warps.
  bool asks_for_lock_step() const {
    const auto is_old = [](const Target& target) { return target.source.number < kIndependentThreads; };
    return request_.broken && !request_.detected && !request_.guessed && has_device_code() &&
           std::ranges::all_of(request_.targets, is_old) && !features_of_line(line_, facts_).has("new-warps");
  }

  bool wants_own_gpu() const {
    return is_single_output() && !gpus().empty() && features_of_line(line_, facts_).has("own-gpu");
  }

  bool wants_specific_only() const { return features_of_line(line_, facts_).has("specific-arch"); }

  /// -arch=sm_90a also builds plain compute_90, which lacks the instructions that the `a` was asked for.
  Targets without_plain_twins(Targets targets) const {
    if (!wants_specific_only()) return targets;
    const std::vector<Arch> sources = sources_of(targets);
    std::erase_if(targets, [&](const Target& target) {
      const int number = target.source.number;
      return target.source.plain() && (has(sources, Arch{number, 'a'}) || has(sources, Arch{number, 'f'}));
    });
    return targets;
  }

  /// The feature old-warps: whatever the line asks for is built from a virtual architecture below 70.
  Changes keep_old_warps() const {
    const bool lowers = !has_lock_step_warps(support_);
    if (lowers && !can_lower(facts_)) {
      throw Error(fmt::format("{} cannot build for lock-step warps, which the feature old-warps asks for.\nhelp: {}",
                              name_of(facts_.toolkit), help_for(remedy_for_old_warps(facts_))));
    }
    const Targets request = request_.options.entries.empty() ? facts_.toolkit.default_targets() : request_.targets;
    Targets targets = with_lock_step_warps(repair_targets(request, support_).targets, gpus(), support_);
    if (facts_.policy.arch_mode == ArchMode::only && !gpus().empty()) {
      targets = only_for_gpus(targets, gpus(), support_);
    }
    if (is_single_output()) targets = single_output({targets});
    if (!lowers && !request_.broken && same_targets(targets, request)) return drop_rejected_overrides();

    Change change{Effect::setting, fmt::format("building {} with lock-step warps", describe(targets))};
    (lowers ? write_lowered_targets : write_targets)(targets, request_, line_, change);
    keep_meaning(request, lowers ? ask_for_lowering(request, line_, change) : sources_of(targets).back(), line_, facts_,
                 change);
    return {change};
  }

  std::string lock_step_warning(const Targets& before, const Targets& after) const {
    if (facts_.policy.is_supervised || !ends_lock_step(before, after, gpus())) return "";
    return "\nOld code that relies on lock-step warps may now be wrong; `nvcc-shim fix` checks for it.";
  }

  bool is_single_output() const { return phase_ == Phase::ptx || phase_ == Phase::cubin; }

  Targets fit_gpus(Targets targets) const {
    const Hardware& hardware = facts_.platform.hardware();
    const ArchMode mode = facts_.policy.arch_mode;
    if (mode == ArchMode::only && follows_gpus()) {
      const Targets kept = only_for_gpus(targets, hardware.gpus, support_);
      return kept.empty() ? targets : kept;
    }
    if (request_.broken) add_machine_code(targets, request_.targets, hardware.gpus, support_);
    if (mode == ArchMode::cover) {
      // The objects of a link that optimises may hold no PTX.
      const bool links_lto = line_.has(Id::dlto) && links_objects_only(line_);
      cover_gpus(targets, hardware.gpus, support_, hardware.compiles_ptx_of(facts_.toolkit.version) && !links_lto);
    }
    return targets;
  }

  Targets fit_phase(const RepairedTargets& repaired) const {
    if (!is_single_output()) return fit_gpus(repaired.targets);
    return request_.broken || wants_own_gpu() ? single_output(repaired) : repaired.targets;
  }

  /// -ptx and -cubin write one target. The lowest PTX serves the most GPUs, and a cubin serves only one kind.
  Targets single_output(const RepairedTargets& repaired) const {
    Arch source = sources_of(repaired.targets).front();
    const auto own = gpus().empty() ? std::nullopt : support_.machine_code_for(gpus().front());
    if (own && wants_own_gpu() && !loads(gpus().front(), ptx(source))) {
      source = support_.at_most(std::min(source.number, own->number));
    }
    if (phase_ == Phase::ptx) return {ptx(source)};
    if (own && source.plain() && source.number <= own->number && repaired.too_new.empty()) {
      return {machine_code(source, *own)};
    }
    if (!repaired.too_new.empty()) {
      throw Error(fmt::format("{} cannot build {}, and a cubin has no PTX to fall back on.\nhelp: {}",
                              name_of(facts_.toolkit), describe(repaired.too_new),
                              help_for(remedy_for({repaired.too_new.front().code.arch.number}, facts_))));
    }
    Target lowest = *std::ranges::min_element(repaired.targets, {}, &Target::code);
    lowest.code.form = Form::machine;
    for (const Gpu gpu : gpus()) {
      if (support_.machine_code_for(gpu) || !serves(request_.targets, gpu, false)) continue;
      throw Error(fmt::format("{} cannot build {}, and your GPU {} could not load a newer cubin.\nhelp: {}",
                              name_of(facts_.toolkit), describe(request_.targets), gpu_name(gpu),
                              help_for(remedy_for({gpu}, facts_))));
    }
    return {lowest};
  }

  /// With no architecture option, `cover` and `only` build for the target GPUs instead of nvcc's default.
  Changes replace_default() const {
    if (!has_device_code() || !follows_gpus()) return {};
    Targets targets = targets_for(gpus(), support_);
    if (targets.empty()) return keep_line();
    if (is_single_output()) targets = single_output({targets});
    Change change{Effect::override,
                  fmt::format("building {} for the target GPUs instead of nvcc's default{}{}", describe(targets),
                              describe_unserved_gpus({}, embedded_targets(targets, line_), facts_),
                              lock_step_warning(facts_.toolkit.default_targets(), targets))};
    write_targets(targets, request_, line_, change);
    return {change};
  }

  Changes drop_rejected_overrides() const {
    if (facts_.toolkit.version >= kFirstToIgnoreOverridden) return {};
    Change change{Effect::respelling, "dropped an -arch that nvcc rejects although a later one overrides it"};
    for (const size_t i : request_.options.overridden) {
      if (!line_[i].option->allows(line_[i].value)) change.remove(i);
    }
    return if_any(std::move(change));
  }

  Changes keep_line() const {
    Changes changes = drop_rejected_overrides();
    const auto unserved =
        is_single_output() ? "" : describe_unserved_gpus({}, embedded_targets(request_.targets, line_), facts_);
    if (!unserved.empty()) {
      propose(changes, Effect::override,
              fmt::format("{} cannot serve every target GPU{}", name_of(facts_.toolkit), unserved));
    }
    return changes;
  }

  std::string headline(const Targets& targets) const {
    Targets rejected = request_.targets;
    std::erase_if(rejected, [&](const Target& target) {
      return support_.knows(target.source) && support_.knows(target.code.arch);
    });
    const auto building = fmt::format("building {}", describe_briefly(targets));
    if (request_.guessed) {
      return fmt::format(
          "an architecture option lost its number, and no GPU is known; {}\nhelp: name your GPU in the gpus setting, "
          "as in "
          "NVCC_SHIM_GPUS=8.6",
          building);
    }
    if (!rejected.empty()) {
      const auto known = [&](const Target& target) { return support_.knows(target.code.arch); };
      for (auto& target : rejected) {
        target = known(target) && !support_.knows(target.source) ? ptx(target.source) : target;
      }
      return fmt::format("{} rejects {}; {}", name_of(facts_.toolkit), describe_briefly(rejected), building);
    }
    if (request_.detected || !request_.broken) return fmt::format("{} for the target GPUs", building);
    return fmt::format("nvcc rejects these architecture options as written; {}", building);
  }

  Effect effect_of(const Targets& targets, bool has_consequences) const {
    const bool builds_the_same = same_targets(targets, request_.targets) && !request_.guessed && !has_consequences;
    if (!request_.broken) return builds_the_same ? Effect::setting : Effect::override;
    return builds_the_same && !request_.detected ? Effect::respelling : Effect::alteration;
  }

  Change describe_change(const RepairedTargets& repaired, const Targets& targets, bool lowers) const {
    const Targets built = embedded_targets(targets, line_);
    // With arch-mode only, leaving other GPUs out is the point.
    const bool narrowed = facts_.policy.arch_mode == ArchMode::only && follows_gpus();
    const Targets wanted = narrowed ? Targets() : embedded_targets(request_.targets, line_);
    const std::string unserved = describe_unserved_gpus(wanted, built, facts_);
    std::string lines = unserved.empty() && !lowers ? lock_step_warning(request_.targets, targets) : unserved;
    lines += describe_side_effects(repaired, facts_) + describe_lost_gpus(wanted, built, facts_);

    std::string first_line = headline(targets) + (lowers ? " in lock-step" : "");
    const bool ptx_usable = facts_.platform.hardware().compiles_ptx_of(facts_.toolkit.version);
    const auto is_served = [&](Gpu gpu) { return serves(built, gpu, ptx_usable); };
    if (contains(first_line, " rejects ") && !gpus().empty() && std::ranges::all_of(gpus(), is_served)) {
      first_line += ", which your GPU runs";
    }
    return {effect_of(targets, !lines.empty()), first_line + lines};
  }

  const CommandLine& line_;
  const Facts& facts_;
  const ArchSupport& support_;
  Phase phase_;
  const ArchRequest& request_;
};

}  // namespace

Changes rules::architectures(const CommandLine& line, const Facts& facts) {
  const auto request = facts.toolkit.archs.empty() ? std::nullopt : read_arch_request(line, facts);
  return request ? ArchRepair(line, facts, *request).run() : Changes();
}

}  // namespace shim
