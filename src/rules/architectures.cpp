// Reads every architecture option into one set of targets, repairs the set, and writes back what changed.

#include <utility>

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/rules/arch_report.hpp"
#include "nvcc_shim/rules/rules.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

/// From this release on, nvcc does not check an -arch that a later one overrides.
constexpr Version kFirstToIgnoreOverridden{12, 8};

/// Earlier releases crash on -dlto with -arch=all.
constexpr Version kFirstWithLtoForAll{12, 4};

class ArchRepair {
 public:
  ArchRepair(const CommandLine& line, const Facts& facts)
      : line_(line),
        facts_(facts),
        support_(facts.toolkit.archs),
        phase_(phase_of(line)),
        options_(read_arch_options(line)) {}

  Changes run() {
    const auto understood = [](const ArchEntry& entry) { return entry.wish.has_value(); };
    if (!std::ranges::all_of(options_.entries, understood)) return {};
    if (options_.entries.empty()) return replace_default();
    read_request();
    broken_ = is_broken();
    if (!broken_ && !resolves_native() && !follows_gpus()) return drop_rejected_overrides();
    const RepairedTargets repaired = broken_ ? repair_targets(request_, support_) : RepairedTargets{request_};
    const Targets targets = fit_phase(repaired);
    if (!broken_ && !resolves_native() && same_targets(targets, request_)) return keep_line();
    Change change = describe_change(repaired, targets);
    write_back(targets, change);
    return {change};
  }

 private:
  const Gpus& gpus() const { return facts_.machine.hardware().gpus; }
  bool follows_gpus() const {
    return facts_.policy.arch_mode != ArchMode::repair && input_count(line_) > 0 && !gpus().empty();
  }
  bool is_single_output() const { return phase_ == Phase::ptx || phase_ == Phase::cubin; }
  bool lto_takes_only_arch() const { return line_.has(Id::dlto) && compiles_cuda(line_); }
  bool is_native(const ArchEntry& entry) const { return entry.well_formed && entry.wish->local_gpus; }

  bool resolves_native() const {
    return facts_.policy.gpus_listed &&
           std::ranges::any_of(options_.entries, [&](const auto& e) { return is_native(e); });
  }

  /// What stands for "native" or for failed detection.
  Targets local_targets(const ArchEntry& entry) {
    Targets targets;
    for (const Gpu gpu : gpus()) targets.push_back(machine_code({gpu}));
    if (targets.empty() && is_native(entry)) return facts_.toolkit.default_targets();
    guessed_ = targets.empty();
    detected_ = !guessed_;
    return guessed_ ? fallback_targets(support_) : targets;
  }

  void read_request() {
    for (const auto& entry : options_.entries) {
      const Targets local = entry.wish->local_gpus ? local_targets(entry) : Targets();
      add_targets(request_, asked_.emplace_back(targets_of(*entry.wish, support_, local)));
    }
  }

  bool has_conflict() const {
    for (const auto& first : asked_) {
      for (const auto& target : first) {
        if (effective_code(target).arch.suffix != 'f') continue;
        const auto clashes = [&](const Target& other) { return !has(first, other) && conflict(target, other); };
        if (std::ranges::any_of(request_, clashes)) return true;
      }
    }
    return false;
  }

  bool breaks_phase_limit() const {
    if (phase_ == Phase::ptx) return sources_of(request_).size() > 1;
    if (phase_ == Phase::cubin) return request_.size() > 1 || request_.front().code.form == Form::ptx;
    if (!lto_takes_only_arch()) return false;
    const ArchWish& wish = *options_.entries.front().wish;
    return line_.has(Id::gencode) || line_.has(Id::code) ||
           ((wish.all || wish.all_major) && facts_.toolkit.version < kFirstWithLtoForAll);
  }

  bool is_broken() const {
    return std::ranges::any_of(options_.entries, [](const ArchEntry& entry) { return !entry.well_formed; }) ||
           std::ranges::any_of(request_, [&](const Target& target) { return !support_.accepts(target); }) ||
           has_conflict() || breaks_phase_limit();
  }

  Targets fit_gpus(Targets targets) const {
    const Hardware& hardware = facts_.machine.hardware();
    const ArchMode mode = facts_.policy.arch_mode;
    if (mode == ArchMode::only && follows_gpus()) {
      const Targets kept = only_for_gpus(targets, hardware.gpus, support_);
      return kept.empty() ? targets : kept;
    }
    if (broken_) add_machine_code(targets, request_, hardware.gpus, support_);
    if (mode == ArchMode::cover) {
      // The objects of a link that optimises may hold no PTX.
      const bool links_lto = line_.has(Id::dlto) && links_objects_only(line_);
      cover_gpus(targets, hardware.gpus, support_, hardware.compiles_ptx_of(facts_.toolkit.version) && !links_lto);
    }
    return targets;
  }

  Targets fit_phase(const RepairedTargets& repaired) const {
    if (!is_single_output()) return fit_gpus(repaired.targets);
    if (!broken_) return repaired.targets;
    if (phase_ == Phase::ptx) return {ptx(sources_of(repaired.targets).front())};
    if (!repaired.too_new.empty()) {
      throw Error(concat(name_of(facts_.toolkit), " cannot build ", describe(repaired.too_new),
                         ", and a cubin has no PTX to fall back on; ",
                         remedy_for({repaired.too_new.front().code.arch.number}, facts_), "."));
    }
    Target lowest = *std::ranges::min_element(repaired.targets, {}, &Target::code);
    lowest.code.form = Form::machine;
    return {lowest};
  }

  /// With no architecture option, `cover` and `only` build for the target GPUs instead of nvcc's default.
  Changes replace_default() {
    const bool has_device_code = compiles_cuda(line_) || !is_per_file(phase_);
    if (!has_device_code || !follows_gpus()) return {};
    broken_ = true;
    Targets targets = targets_for(gpus(), support_);
    if (targets.empty()) return keep_line();
    if (is_single_output()) targets = fit_phase({targets});
    Change change{Effect::override,
                  concat("building ", describe(targets), " for the target GPUs instead of nvcc's default",
                         describe_unserved_gpus({}, embedded_targets(targets, line_), facts_))};
    return {change.insert(line_.front(), arguments_for(targets, change))};
  }

  Changes drop_rejected_overrides() const {
    if (facts_.toolkit.version >= kFirstToIgnoreOverridden) return {};
    Change change{Effect::respelling, "dropped an -arch that nvcc rejects although a later one overrides it"};
    for (const size_t i : options_.overridden) {
      if (!line_[i].option->allows(line_[i].value)) change.remove(i);
    }
    return if_any(std::move(change));
  }

  Changes keep_line() const {
    Changes changes = drop_rejected_overrides();
    const auto unserved =
        is_single_output() ? "" : describe_unserved_gpus({}, embedded_targets(request_, line_), facts_);
    if (!unserved.empty())
      propose(changes, Effect::override, concat(name_of(facts_.toolkit), " cannot serve every target GPU", unserved));
    return changes;
  }

  std::string headline(const Targets& targets) const {
    Targets rejected = request_;
    std::erase_if(rejected, [&](const Target& target) { return support_.accepts(target); });
    const auto building = concat("building ", describe(targets));
    if (guessed_)
      return concat("the line names no architecture and no GPU is known; ", building,
                    " (set the gpus setting, as in NVCC_SHIM_GPUS=8.6)");
    if (!rejected.empty()) {
      const auto known = [&](const Target& target) { return support_.knows(target.code.arch); };
      for (auto& target : rejected)
        target = known(target) && !support_.knows(target.source) ? ptx(target.source) : target;
      return concat(name_of(facts_.toolkit), " rejects ", describe(rejected), "; ", building);
    }
    if (detected_ || !broken_) return concat(building, " for the target GPUs");
    return concat("nvcc rejects these architecture options as written; ", building);
  }

  Change describe_change(const RepairedTargets& repaired, const Targets& targets) const {
    const Targets built = embedded_targets(targets, line_);
    const bool narrowed = facts_.policy.arch_mode == ArchMode::only && follows_gpus();
    const Targets wanted = embedded_targets(request_, line_);
    const auto clauses = concat(narrowed ? "" : describe_lost_gpus(wanted, built, facts_),
                                describe_unserved_gpus(narrowed ? Targets() : wanted, built, facts_),
                                describe_side_effects(repaired, facts_));
    Effect effect = broken_ ? Effect::alteration : Effect::override;
    if (same_targets(targets, request_) && !guessed_ && clauses.empty()) {
      effect = !broken_ ? Effect::setting : detected_ ? Effect::alteration : Effect::respelling;
    }
    return {effect, concat(headline(targets), clauses)};
  }

  /// -dlto allows only -arch beside a CUDA source. Other sets need the LTO code spelt out, or no LTO.
  Words lto_arguments(const Targets& targets, Change& change) const {
    const auto sources = sources_of(targets);
    const auto own_code = [&](const Target& target) { return target.code.arch == sources.front(); };
    const bool links = !is_per_file(phase_) && phase_ != Phase::archive;
    if (sources.size() == 1 && (!links || std::ranges::all_of(targets, own_code))) {
      return {concat("-arch=sm_", to_string(sources.front()))};
    }
    for (const size_t i : line_.all(Id::dlto)) change.replace(i, {"-rdc=true"});
    Targets spelt_out;
    for (const auto& target : targets) {
      const Form form = target.code.form == Form::ptx ? Form::ptx : links ? Form::machine : Form::lto;
      append_once(spelt_out, Target{target.source, {form, form == Form::lto ? target.source : target.code.arch}});
    }
    if (links) {
      change.effect = std::max(change.effect, Effect::override);
      change.reason += "; without -dlto, which allows only one architecture when compiling and linking in one step";
    }
    return gencode_arguments(spelt_out);
  }

  Words arguments_for(const Targets& targets, Change& change) const {
    return lto_takes_only_arch() ? lto_arguments(targets, change) : gencode_arguments(targets);
  }

  bool can_stay(size_t entry, const Targets& targets) const {
    const ArchEntry& spelt = options_.entries[entry];
    return spelt.well_formed && !(is_native(spelt) && facts_.policy.gpus_listed) && !lto_takes_only_arch() &&
           includes_all(targets, asked_[entry]);
  }

  void write_back(Targets targets, Change& change) const {
    std::vector<size_t> removed = options_.overridden;
    const Targets all = targets;
    size_t last = 0;
    for (size_t entry = 0; entry < asked_.size(); ++entry) {
      const auto& positions = options_.entries[entry].positions;
      last = std::max(last, positions.back());
      if (can_stay(entry, all)) {
        std::erase_if(targets, [&](const Target& target) { return has(asked_[entry], target); });
      } else {
        append(removed, positions);
      }
    }
    std::sort(removed.begin(), removed.end());
    Words words = arguments_for(targets, change);
    if (removed.empty()) change.insert(last, std::exchange(words, {}));
    for (const size_t i : removed) change.replace(i, std::exchange(words, {}));
  }

  const CommandLine& line_;
  const Facts& facts_;
  const ArchSupport& support_;
  Phase phase_;
  ArchOptions options_;
  /// The targets of each entry, and their union.
  std::vector<Targets> asked_;
  Targets request_;
  bool broken_ = false;
  /// An entry was resolved to the target GPUs, or to a guess because none is known.
  bool detected_ = false;
  bool guessed_ = false;
};

}  // namespace

Changes rules::architectures(const CommandLine& line, const Facts& facts) {
  return facts.toolkit.archs.empty() ? Changes() : ArchRepair(line, facts).run();
}

}  // namespace shim
