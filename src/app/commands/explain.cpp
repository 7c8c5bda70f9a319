#include "nvcc_shim/app/commands/command.hpp"
#include "nvcc_shim/app/commands/output.hpp"
#include "nvcc_shim/app/json.hpp"
#include "nvcc_shim/app/plan.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The command as a shell takes it.
std::string shell_line(const Plan& plan) {
  Words words;
  Words assignments;
  for (const auto& [name, value] : plan.variables()) {
    append(value ? assignments : words, value ? Words{concat(name, "=", *value)} : Words{"-u", name});
  }
  append(words, assignments);
  if (!words.empty()) words.insert(words.begin(), "env");
  append(words, plan.command());
  return shell_join(words);
}

Gpus served_gpus(const Plan& plan, const Targets& targets, const Context& context) {
  Gpus gpus = known_gpus();
  for (const Gpu gpu : context.target_hardware().gpus) append_once(gpus, gpu);
  for (const Gpu gpu : plan.choice().toolkit.archs.numbers()) {
    if (!has(gpus, other_name(gpu))) append_once(gpus, gpu);
  }
  std::sort(gpus.begin(), gpus.end());
  std::erase_if(gpus, [&](Gpu gpu) { return !plan.serves(targets, gpu); });
  return gpus;
}

/// Why a target GPU runs the result or does not.
std::string verdict_for(Gpu gpu, const Targets& targets, const Plan& plan, const Context& context) {
  const Toolkit& toolkit = plan.choice().toolkit;
  const Hardware& hardware = context.target_hardware();
  if (plan.serves(targets, gpu)) {
    return serves(targets, gpu, false) ? "served" : "served, by PTX that the driver compiles";
  }
  if (!hardware.runs_programs_of(toolkit.version)) {
    return concat("not served: its driver is too old for ", name_of(toolkit));
  }
  const std::string_view remedy = toolkit.archs.machine_code_for(gpu) ? "; --arch-mode cover would serve it" : "";
  if (serves(targets, gpu)) {
    return concat("not served: its driver is too old for the PTX of ", name_of(toolkit), remedy);
  }
  if (plan.may_use_ptx_of_objects()) return concat("not served by this link, but runs any PTX in the objects", remedy);
  return concat("not served: no kernel image", remedy);
}

Json as_json(const Plan& plan, const Context& context) {
  const auto targets = plan.targets();
  Json toolkit = toolkit_json(plan.choice().toolkit);
  toolkit["reason"] = plan.choice().reason;
  Json names = Json::array();
  Json gpus = Json::array();
  for (const auto& target : targets.value_or(Targets())) {
    names.push_back({{"arch", to_string(Code{Form::ptx, target.source})}, {"code", to_string(target.code)}});
  }
  for (const Gpu gpu : context.target_hardware().gpus) {
    gpus.push_back({{"gpu", gpu_name(gpu)}, {"served", targets ? Json(plan.serves(*targets, gpu)) : Json()}});
  }
  Json unset = Json::array();
  for (const auto& variable : plan.variables()) {
    if (!variable.value) unset.push_back(variable.name);
  }
  return {{"toolkit", toolkit},
          {"before", Words(plan.call().arguments.begin(), plan.call().arguments.end())},
          {"after", Words(plan.arguments().begin(), plan.arguments().end())},
          {"changes", changes_json(plan.changes())},
          {"targets", targets ? names : Json()},
          {"serves", targets ? gpus_json(served_gpus(plan, *targets, context)) : Json()},
          {"target_gpus", gpus},
          {"may_use_ptx_of_objects", plan.may_use_ptx_of_objects()},
          {"driver", driver_json(context.target_hardware())},
          {"command", plan.command()},
          {"unset", unset},
          {"shell", shell_line(plan)}};
}

std::string changes_text(const Changes& changes) {
  if (changes.empty()) return concat(heading("Changes:"), " none\n");
  std::string text = heading("Changes:") + "\n";
  for (const Change& change : changes) {
    text += concat("  ", doubtful(change.rule), ": ", change.reason, "\n");
    if (!change.before.empty()) text += concat("    ", bad("-"), " ", shell_join(change.before), "\n");
    if (!change.after.empty()) text += concat("    ", good("+"), " ", shell_join(change.after), "\n");
  }
  return text;
}

std::string gpus_text(const Plan& plan, const Context& context) {
  const auto targets = plan.targets();
  if (!targets) return "";
  const Gpus served = served_gpus(plan, *targets, context);
  std::string text = concat(heading("Code:"), "    ", describe(*targets), "\n", heading("Serves:"), "  ",
                            served.empty() ? "no GPU" : "GPU " + gpu_names(served), "\n");
  for (const Gpu gpu : context.target_hardware().gpus) {
    text +=
        concat(heading("Target:"), "  GPU ", gpu_name(gpu), " is ", verdict_for(gpu, *targets, plan, context), "\n");
  }
  return text;
}

std::string as_text(const Plan& plan, const Context& context) {
  const ToolkitChoice& choice = plan.choice();
  const Call& call = plan.call();
  const auto variable = [](std::string_view name, std::string_view value) {
    return value.empty() ? "" : concat(name, "=", shell_quote(value), " ");
  };
  return concat(heading("Toolkit:"), " ", name_of(choice.toolkit), " in ", choice.toolkit.root, " (", choice.reason,
                ")\n", heading("Before:"), "  ", variable("NVCC_PREPEND_FLAGS", call.prepend_flags),
                variable("NVCC_APPEND_FLAGS", call.append_flags), "nvcc ",
                shell_join({call.arguments.begin(), call.arguments.end()}), "\n", changes_text(plan.changes()),
                gpus_text(plan, context), heading("After:"), "\n", shell_line(plan), "\n");
}

}  // namespace

int explain_command(const Context& context, const Request& request) {
  std::vector<const char*> arguments;
  for (const auto& word : request.operands) arguments.push_back(word.c_str());
  // A line pasted from a build log starts with the compiler.
  if (request.operands.front() == "nvcc" || request.operands.front().ends_with("/nvcc")) {
    arguments.erase(arguments.begin());
  }
  const ToolkitChoice choice = context.toolkit_for_call();
  const Plan plan(context, choice, arguments);
  print(request.has("json") ? to_text(as_json(plan, context)) + "\n" : as_text(plan, context));
  return 0;
}

}  // namespace shim
