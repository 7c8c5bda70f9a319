#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shim {

/// The "90a" of sm_90a. `a` code serves one GPU and `f` code one family.
struct Arch {
  int number = 0;
  char suffix = 0;

  bool plain() const { return suffix == 0; }
  int major() const { return number / 10; }
  auto operator<=>(const Arch&) const = default;
};

/// A larger number that the toolkit does not know is a typo, such as sm_860, rather than a future GPU.
inline constexpr int kHighestPlausibleNumber = 199;

enum class Form : char { machine, lto, ptx };

/// One name as nvcc spells it: sm_90a, lto_80 or compute_75.
struct Code {
  Form form = Form::machine;
  Arch arch;

  auto operator<=>(const Code&) const = default;
};

/// One piece of code in a binary, and the virtual architecture that the source is compiled for to get it.
struct Target {
  Arch source;
  Code code;

  auto operator<=>(const Target&) const = default;
};

/// In request order, without duplicates.
using Targets = std::vector<Target>;

inline Target machine_code(Arch source, Arch arch) { return {source, {Form::machine, arch}}; }
inline Target machine_code(Arch arch) { return machine_code(arch, arch); }
inline Target ptx(Arch arch) { return {arch, {Form::ptx, arch}}; }

std::optional<Arch> parse_arch(std::string_view text);
std::optional<Code> parse_code(std::string_view text);
std::string to_string(Arch arch);
std::string to_string(Code code);

/// Whether nvcc builds `target.code` from `target.source`.
bool is_valid_pair(const Target& target);

/// The code that results: plain machine code built from an `f` source is `f` code.
Code effective_code(const Target& target);

/// What `-arch=NAME` alone builds.
Targets shorthand_targets(Code name);

void add_targets(Targets& to, const Targets& from);
bool includes_all(const Targets& set, const Targets& subset);
bool same_targets(const Targets& a, const Targets& b);

/// The distinct virtual architectures, ascending.
std::vector<Arch> sources_of(const Targets& targets);

/// The distinct code names, as "sm_80, compute_80".
std::string describe(const Targets& targets);
/// The same for one short line: PTX is named only where no machine code has its number, and a long list is cut.
std::string describe_briefly(const Targets& targets);

}  // namespace shim
