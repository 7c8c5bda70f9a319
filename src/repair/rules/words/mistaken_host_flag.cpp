// Flags of the host compiler that nvcc reads as its own -O, -Werror or -t, with a bad value.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

bool is_host_optimisation(const Argument& argument) {
  return is_one_of(argument.word, {"-Os", "-Og", "-Oz", "-Ofast"});
}

bool lacks_own_value(const Argument& argument) {
  return argument.shape == Argument::Shape::missing_value || (argument.is_separate() && has_bad_value(argument));
}

void repair_optimisation(const CommandLine& line, Change& change) {
  const auto& positions = line.all(Id::optimize);
  // As in gcc, the last level wins. The others must go: nvcc puts its own after the host flags, and omits -O0.
  const bool host_level_wins = !positions.empty() && is_host_optimisation(line[positions.back()]);
  for (const size_t i : positions) {
    if (is_host_optimisation(line[i])) {
      change.replace(i, i == positions.back() ? Words{host_compiler_argument(line[i].word)} : Words());
    } else if (line[i].word == "-O" && lacks_own_value(line[i])) {
      change.replace(i, line[i].releasing_value(host_level_wins ? Words() : Words{"-O1"}));
    } else if (host_level_wins && !has_bad_value(line[i])) {
      change.remove(i);
    }
  }
}

/// The argument for one kind in a -Werror list, which may be nvcc's or the host compiler's.
std::string werror_argument(std::string_view kind, const Option& werror) {
  if (werror.allows(kind)) return fmt::format("-Werror={}", kind);
  if (kind == "all-warnings") return host_compiler_argument("-Werror");
  return host_compiler_argument(fmt::format("-Werror={}", kind));
}

void repair_werror(const CommandLine& line, Change& change) {
  for (const size_t i : line.all(Id::werror)) {
    const Argument& argument = line[i];
    const auto is_own_kind = [&](std::string_view kind) { return argument.option->allows(kind); };
    if (lacks_own_value(argument) && std::ranges::none_of(split(argument.value, ","), is_own_kind)) {
      change.replace(i, argument.releasing_value({host_compiler_argument("-Werror")}));
    } else if (has_bad_value(argument)) {
      Words words;
      for (const auto kind : split(argument.value, ",")) words.push_back(werror_argument(kind, *argument.option));
      change.replace(i, std::move(words));
    }
  }
}

}  // namespace

Changes rules::mistaken_host_flag(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed on host flags that nvcc mistakes for its own"};
  repair_optimisation(line, change);
  repair_werror(line, change);
  for (const size_t i : line.all(Id::threads)) {
    if (starts_with_any(line[i].word, {"-traditional", "-trigraphs", "-tp=", "-target"})) {
      const bool with_value = line[i].word == "-target" && i + 1 < line.size();
      change.replace(i, {host_compiler_argument(line[i].word)});
      if (with_value) change.replace(i + 1, {host_compiler_argument(line[i + 1].word)});
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
