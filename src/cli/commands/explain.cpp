#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/coverage.hpp"
#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/driver/plan.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The command as a shell takes it.
std::string shell_line(const Plan& plan) {
  Words words;
  Words assignments;
  for (const auto& [name, value] : plan.variables) {
    append(value ? assignments : words, value ? Words{fmt::format("{}={}", name, *value)} : Words{"-u", name});
  }
  append(words, assignments);
  if (!words.empty()) words.insert(words.begin(), "env");
  append(words, plan.command());
  return shell_join(words);
}

bool serves_gpu(const Plan& plan, const Targets& targets, Gpu gpu, const Context& context) {
  return runs_on(gpu, targets, plan.choice.toolkit.version, context.target_hardware());
}

Gpus served_gpus(const Plan& plan, const Targets& targets, const Context& context) {
  Gpus gpus = known_gpus();
  for (const Gpu gpu : context.target_hardware().gpus) append_once(gpus, gpu);
  for (const Gpu gpu : plan.choice.toolkit.archs.numbers()) {
    if (!has(gpus, other_name(gpu))) append_once(gpus, gpu);
  }
  std::sort(gpus.begin(), gpus.end());
  std::erase_if(gpus, [&](Gpu gpu) { return !serves_gpu(plan, targets, gpu, context); });
  return gpus;
}

/// Why a target GPU runs the result or does not.
std::string verdict_for(Gpu gpu, const Targets& targets, const Plan& plan, const Context& context) {
  const Toolkit& toolkit = plan.choice.toolkit;
  const Hardware& hardware = context.target_hardware();
  if (serves_gpu(plan, targets, gpu, context)) {
    return serves(targets, gpu, false) ? "served" : "served, by PTX that the driver compiles";
  }
  if (!hardware.runs_programs_of(toolkit.version)) {
    return fmt::format("not served: its driver is too old for {}", name_of(toolkit));
  }
  const std::string_view remedy = toolkit.archs.machine_code_for(gpu) ? "; --arch-mode cover would serve it" : "";
  if (serves(targets, gpu)) {
    return fmt::format("not served: its driver is too old for the PTX of {}{}", name_of(toolkit), remedy);
  }
  if (coverage_of(plan, context).may_use_ptx_of_objects) {
    return fmt::format("not served by this link, but runs any PTX in the objects{}", remedy);
  }
  return fmt::format("not served: no kernel image{}", remedy);
}

Json as_json(const Plan& plan, const Context& context) {
  const auto targets = coverage_of(plan, context).targets;
  Json toolkit = toolkit_json(plan.choice.toolkit);
  toolkit["reason"] = plan.choice.reason;
  Json names = Json::array();
  Json gpus = Json::array();
  for (const auto& target : targets.value_or(Targets())) {
    names.push_back({{"arch", to_string(Code{Form::ptx, target.source})}, {"code", to_string(target.code)}});
  }
  for (const Gpu gpu : context.target_hardware().gpus) {
    gpus.push_back(
        {{"gpu", gpu_name(gpu)}, {"served", targets ? Json(serves_gpu(plan, *targets, gpu, context)) : Json()}});
  }
  Json unset = Json::array();
  for (const auto& variable : plan.variables) {
    if (!variable.value) unset.push_back(variable.name);
  }
  return {{"toolkit", toolkit},
          {"before", Words(plan.call.arguments.begin(), plan.call.arguments.end())},
          {"after", Words(plan.arguments.begin(), plan.arguments.end())},
          {"changes", changes_json(plan.changes)},
          {"targets", targets ? names : Json()},
          {"serves", targets ? gpus_json(served_gpus(plan, *targets, context)) : Json()},
          {"target_gpus", gpus},
          {"may_use_ptx_of_objects", coverage_of(plan, context).may_use_ptx_of_objects},
          {"driver", driver_json(context.target_hardware())},
          {"command", plan.command()},
          {"unset", unset},
          {"shell", shell_line(plan)}};
}

std::string changes_text(const Changes& changes) {
  if (changes.empty()) return fmt::format("{} none\n", heading("Changes:"));
  std::string text = heading("Changes:") + "\n";
  for (const Change& change : changes) {
    text += fmt::format("  {}: {}\n", doubtful(change.rule), replace_all_copy(change.reason, "\n", "\n    "));
    if (!change.before.empty()) text += fmt::format("    {} {}\n", bad("-"), shell_join(change.before));
    if (!change.after.empty()) text += fmt::format("    {} {}\n", good("+"), shell_join(change.after));
  }
  return text;
}

std::string gpus_text(const Plan& plan, const Context& context) {
  const auto targets = coverage_of(plan, context).targets;
  if (!targets) return "";
  const Gpus served = served_gpus(plan, *targets, context);
  std::string text = fmt::format("{}    {}\n{}  {}\n", heading("Code:"), describe(*targets), heading("Serves:"),
                                 served.empty() ? "no GPU" : "GPU " + gpu_names(served));
  for (const Gpu gpu : context.target_hardware().gpus) {
    text +=
        fmt::format("{}  GPU {} is {}\n", heading("Target:"), gpu_name(gpu), verdict_for(gpu, *targets, plan, context));
  }
  return text;
}

std::string as_text(const Plan& plan, const Context& context) {
  const ToolkitChoice& choice = plan.choice;
  const Call& call = plan.call;
  const auto variable = [](std::string_view name, std::string_view value) {
    return value.empty() ? "" : fmt::format("{}={} ", name, shell_quote(value));
  };
  return fmt::format(
      "{} {} in {} ({})\n{}  {}{}nvcc {}\n{}{}{}\n{}\n", heading("Toolkit:"), name_of(choice.toolkit),
      choice.toolkit.root, choice.reason, heading("Before:"), variable("NVCC_PREPEND_FLAGS", call.prepend_flags),
      variable("NVCC_APPEND_FLAGS", call.append_flags), shell_join({call.arguments.begin(), call.arguments.end()}),
      changes_text(plan.changes), gpus_text(plan, context), heading("After:"), shell_line(plan));
}

}  // namespace

int explain_command(const Context& context, const Request& request) {
  if (request.operands.size() == 1 && !request.operands.front().ends_with(".ptx")) {
    refuse_binary(request.operands.front());
  }
  std::vector<const char*> arguments;
  for (const auto& word : request.operands) arguments.push_back(word.c_str());
  // A line pasted from a build log starts with the compiler.
  if (request.operands.front() == "nvcc" || request.operands.front().ends_with("/nvcc")) {
    arguments.erase(arguments.begin());
  }
  const ToolkitChoice choice = context.toolkit_for_call();
  const Plan plan = make_plan(context, choice, arguments);
  print(request.has("json") ? to_text(as_json(plan, context)) + "\n" : as_text(plan, context));
  return 0;
}

}  // namespace shim
