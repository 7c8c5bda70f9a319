#include "nvcc_shim/cuda/arch.hpp"

#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

std::optional<Arch> parse_arch(std::string_view text) {
  char suffix = 0;
  if (text.ends_with('a') || text.ends_with('f')) {
    suffix = text.back();
    text.remove_suffix(1);
  }
  const auto number = parse_number(text);
  if (!number || *number < 10 || text.size() > 3 || text.front() == '0') return std::nullopt;
  return Arch{*number, suffix};
}

std::optional<Code> parse_code(std::string_view text) {
  const auto prefix = before(text, "_");
  const auto arch = parse_arch(after(text, "_"));
  if (!arch) return std::nullopt;
  if (prefix == "sm") return Code{Form::machine, *arch};
  if (prefix == "compute") return Code{Form::ptx, *arch};
  if (prefix == "lto") return Code{Form::lto, *arch};
  return std::nullopt;
}

std::string to_string(Arch arch) {
  auto text = std::to_string(arch.number);
  if (!arch.plain()) text += arch.suffix;
  return text;
}

std::string to_string(Code code) {
  if (code.form == Form::ptx) return "compute_" + to_string(code.arch);
  return (code.form == Form::lto ? "lto_" : "sm_") + to_string(code.arch);
}

bool is_valid_pair(const Target& target) {
  const auto& [source, code] = target;
  if (code.form == Form::ptx || source.suffix == 'a') return code.arch == source;
  if (source.suffix == 'f') return in_family(source.number, code.arch.number);
  return code.arch.number >= source.number;
}

Code effective_code(const Target& target) {
  Code code = target.code;
  if (target.source.suffix == 'f' && code.arch.plain()) code.arch.suffix = 'f';
  return code;
}

Targets shorthand_targets(Code name) {
  Targets targets{{name.arch, name}};
  if (name.form == Form::lto) return targets;
  append_once(targets, ptx(name.arch));
  append_once(targets, ptx({name.arch.number}));
  return targets;
}

void add_targets(Targets& to, const Targets& from) {
  for (const auto& target : from) append_once(to, target);
}

bool includes_all(const Targets& set, const Targets& subset) {
  return std::ranges::all_of(subset, [&](const Target& target) { return has(set, target); });
}

bool same_targets(const Targets& a, const Targets& b) { return includes_all(a, b) && includes_all(b, a); }

std::vector<Arch> sources_of(const Targets& targets) {
  std::vector<Arch> sources;
  for (const auto& target : targets) append_once(sources, target.source);
  std::sort(sources.begin(), sources.end());
  return sources;
}

std::string describe(const Targets& targets) {
  Words names;
  for (const auto& target : targets) append_once(names, to_string(target.code));
  return join(names, ", ");
}

std::string describe_briefly(const Targets& targets) {
  Words names;
  for (const auto& target : targets) {
    const auto is_twin = [&](const Target& other) { return other.code == Code{Form::machine, target.code.arch}; };
    if (target.code.form != Form::ptx || std::ranges::none_of(targets, is_twin)) {
      append_once(names, to_string(target.code));
    }
  }
  constexpr size_t kMaxNames = 3;
  if (names.size() <= kMaxNames) return join(names, ", ");
  return fmt::format("{} targets from {} to {}", names.size(), names.front(), names.back());
}

}  // namespace shim
