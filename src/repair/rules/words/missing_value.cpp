// An option whose value was an empty variable, so that it has none or takes the next option for one.

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cuda/target_gpus.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// Whether the line changes or fails because `swallowed`, the value of the option at `index`, is not read as an option.
bool is_missed(const Option& swallowed, size_t index, const CommandLine& line, const Facts& facts) {
  if (swallowed.id > Id::query && swallowed.id <= Id::archive) return phase_of(line) == Phase::link;
  const bool left_its_value = swallowed.arity != Arity::none && line.grammar().find(line[index].value) != nullptr;
  if (!left_its_value || index + 1 == line.size()) return false;
  const Argument& next = line[index + 1];
  return next.id == Id::odd_input || (next.id == Id::unknown && !forwards(line)) || is_stray(line, index + 1, facts) ||
         (next.is_input() && swallowed.id == Id::output);
}

/// nvcc takes any word as a value, so only a line that then cannot build shows that the value was missing.
bool swallowed_an_option(size_t index, const CommandLine& line, const Facts& facts) {
  const Argument& argument = line[index];
  if (has_bad_value(argument)) return true;
  switch (argument.id) {
    case Id::arch:
    case Id::code:
    case Id::gencode:
    case Id::ccbin:
    case Id::define:
      return true;
    case Id::library:
      return phase_of(line) == Phase::link;
    case Id::pre_include:
      return !facts.files.exists(std::string(argument.value));
    case Id::xcompiler:
      if (is_nvcc_only(argument.value, line.grammar())) return true;
      if (!is_one_of(argument.value, {"-c", "-dc", "-dlink", "-o"})) return false;
      break;
    case Id::xlinker:
    case Id::xtool:
      // ptxas and ar have a -c of their own.
      if (argument.value == "-c") {
        return phase_of(line) == Phase::link && line.has(Id::output) && line.last(Id::output)->value.ends_with(".o");
      }
      if (!is_one_of(argument.value, {"-dc", "-o", "-gencode", "-Xcompiler"})) return false;
      break;
    default:
      if (!is_path_list(argument.id) && argument.word != "-MT") return false;
  }
  const Option* swallowed = line.grammar().match(argument.value).option;
  return swallowed != nullptr && is_missed(*swallowed, index, line, facts);
}

/// Whether the line means something definite without this option.
bool can_go_without(const Argument& argument) {
  // Without a value these two are gcc's, which the mistaken-host-flag rule passes on.
  if (argument.id == Id::werror || argument.id == Id::optimize) return false;
  if (argument.id == Id::other_value) return argument.option->numeric || argument.word == "-MT";
  return argument.id != Id::output && argument.id != Id::language && argument.id != Id::options_file &&
         argument.id != Id::other_release;
}

/// Whether the argument is the line's only -arch or -gencode. Dropping that would silently select nvcc's default.
bool is_only_architecture(const Argument& argument, const CommandLine& line) {
  if (argument.id != Id::arch && argument.id != Id::gencode) return false;
  return line.all({Id::arch, Id::gencode}).size() == 1 &&
         !starts_with_any(argument.value, {"-gencode", "-arch", "-code"});
}

/// The build meant to detect its GPU and failed. These are the targets to build instead, if there are any.
Targets detected_targets(const Facts& facts) {
  const Gpus& gpus = facts.platform.hardware().gpus;
  if (gpus.empty()) return fallback_targets(facts.toolkit.archs);
  return targets_for(gpus, facts.toolkit.archs);
}

Words arguments_for_targets(const Targets& targets, const CommandLine& line) {
  const Phase phase = phase_of(line);
  const bool takes_one = phase == Phase::ptx || phase == Phase::cubin || line.has(Id::dlto);
  if (!takes_one) return gencode_arguments(targets);
  return {fmt::format("-arch=sm_{}", to_string(sources_of(targets).front()))};
}

Change repair_missing_value(size_t index, const CommandLine& line, const Facts& facts) {
  const Argument& argument = line[index];
  Change change{Effect::alteration, fmt::format("{} has no value, probably from an empty variable", argument.word)};
  Targets targets;
  const bool detects = is_only_architecture(argument, line) && !line.has(Id::code) && !facts.toolkit.archs.empty();
  if (detects) targets = detected_targets(facts);
  if (targets.empty()) {
    change.reason += "; dropped it";
    if (detects) {
      const Remedy remedy = toolkit_remedy(facts.platform.needs(), facts.platform.installed_toolkits());
      change.reason += fmt::format(", since {} cannot build for the target GPUs\nhelp: {}", name_of(facts.toolkit),
                                   help_for(remedy));
    }
    return change.replace(index, argument.releasing_value({}));
  }
  change.reason += fmt::format("; building {}", describe(targets));
  if (facts.platform.hardware().gpus.empty()) {
    change.reason += fmt::format(", as no GPU is known\nhelp: name your GPU; for example, {}",
                                 help_for(Remedy::change_setting("gpus", "8.6")));
  }
  return change.replace(index, argument.releasing_value(arguments_for_targets(targets, line)));
}

}  // namespace

Changes rules::missing_value(const CommandLine& line, const Facts& facts) {
  Changes changes;
  for (const size_t i : line.doubtful_values()) {
    if (!can_go_without(line[i]) || (line[i].is_separate() && !swallowed_an_option(i, line, facts))) continue;
    changes.push_back(repair_missing_value(i, line, facts));
  }
  return changes;
}

}  // namespace shim
