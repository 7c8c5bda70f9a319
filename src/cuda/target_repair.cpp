#include "nvcc_shim/cuda/target_repair.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// Gives a pair that no nvcc accepts the source that fits its code, since the code names the GPU.
Target paired(Target target) {
  auto& [source, code] = target;
  if (is_valid_pair(target)) return target;
  if (code.arch == Arch{source.number}) {
    code.arch = source;
  } else {
    source = code.arch;
  }
  return target;
}

class TargetRepair {
 public:
  TargetRepair(const Targets& request, const ArchSupport& support) : support_(support) {
    for (const auto& [source, code] : request) {
      const Target sound = paired({source, code});
      append_once(request_, paired({support.own_name(sound.source), {code.form, support.own_name(sound.code.arch)}}));
    }
  }

  RepairedTargets run() {
    for (const auto& target : request_) place(target);
    place_unknown_specific();
    place_too_old();
    std::erase_if(result_.targets, [all = result_.targets](const Target& target) {
      return effective_code(target).arch.plain() &&
             std::ranges::any_of(all, [&](const Target& other) { return conflict(target, other); });
    });
    return result_;
  }

 private:
  void add(const Target& target) { append_once(result_.targets, target); }

  void place(const Target& target) {
    const Code code = effective_code(target);
    if (support_.accepts(target)) {
      add(target);
    } else if (code.arch.plain()) {
      place_plain(target);
    } else if (support_.knows(code.arch)) {
      const Target nearest{target.source.plain() ? source_for(target.source, code.arch) : code.arch, code};
      add(support_.accepts(nearest) ? nearest : Target{code.arch, code});
    } else if (code.arch.suffix == 'f') {
      place_family(target, code);
    } else {
      unknown_specific_.push_back(target);
    }
  }

  /// The supported virtual architecture that is nearest to `source` and can build `arch`.
  Arch source_for(Arch source, Arch arch) const {
    if (support_.knows(source) && source.number <= arch.number) return source;
    return support_.at_most(std::min(source.number, arch.number));
  }

  void place_plain(const Target& target) {
    const auto& [source, code] = target;
    if (code.arch.number < support_.lowest().number) {
      too_old_.push_back(target);
    } else if (const auto arch = support_.machine_code_for(code.arch.number)) {
      add(code.form == Form::ptx ? ptx(*arch) : Target{source_for(source, *arch), {code.form, *arch}});
    } else {
      place_too_new(target);
    }
  }

  void place_too_new(const Target& target) {
    const Arch level = support_.at_most(target.source.number);
    result_.too_new.push_back(target);
    if (target.code.form == Form::lto) return add({level, {Form::lto, level}});
    // With machine code of that level, ptxas rejects now what the GPU would reject later.
    add(machine_code(level));
    add(ptx(level));
  }

  void place_without_suffix(const Target& target) {
    place_plain({{target.source.number}, {target.code.form, {target.code.arch.number}}});
  }

  void place_family(const Target& target, Code code) {
    bool placed = false;
    for (const int number : support_.numbers()) {
      const Arch member{number, 'a'};
      if (!in_family(code.arch.number, number) || !support_.knows(member)) continue;
      add({target.source.plain() ? source_for(target.source, member) : member, {code.form, member}});
      placed = true;
    }
    if (placed) return;
    result_.lost_suffix.push_back(target);
    place_without_suffix(target);
  }

  /// A project that lists only `a` targets may have no fallback path, so plain code is the last resort there.
  void place_unknown_specific() {
    const auto plain = [](const Target& target) { return effective_code(target).arch.plain(); };
    const bool has_fallback = std::ranges::any_of(request_, plain) || result_.targets.empty();
    for (const auto& target : unknown_specific_) {
      result_.lost_suffix.push_back(target);
      if (has_fallback) place_without_suffix(target);
    }
  }

  bool others_serve_gpus_of(const Target& target) const {
    return std::ranges::all_of(support_.numbers(),
                               [&](Gpu gpu) { return !loads(gpu, target) || serves(result_.targets, gpu); });
  }

  void place_too_old() {
    const Arch lowest = support_.lowest();
    const bool nothing_else = result_.targets.empty();
    Targets raised;
    for (const auto& target : too_old_) {
      const Form form = target.code.form;
      if (nothing_else || !others_serve_gpus_of(target)) raised.push_back({lowest, {form, lowest}});
      if (nothing_else && form == Form::machine) raised.push_back(ptx(lowest));
    }
    add_targets(result_.targets, raised);
  }

  const ArchSupport& support_;
  Targets request_;
  Targets too_old_;
  Targets unknown_specific_;
  RepairedTargets result_;
};

}  // namespace

bool conflict(const Target& a, const Target& b) {
  const Code first = effective_code(a);
  const Code second = effective_code(b);
  if (first.form == Form::ptx || first.form != second.form || first.arch.number != second.arch.number) return false;
  return (first.arch.plain() && second.arch.suffix == 'f') || (second.arch.plain() && first.arch.suffix == 'f');
}

RepairedTargets repair_targets(const Targets& request, const ArchSupport& support) {
  return TargetRepair(request, support).run();
}

}  // namespace shim
