#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/toolkit_report.hpp"
#include "nvcc_shim/diagnosis/machine_checks.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/diagnosis/samples.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

struct Examination {
  ToolkitSurvey survey;
  std::vector<HostCompiler> compilers{};
  std::vector<SampleResult> samples{};
  Findings findings{};

  bool is_healthy() const { return std::ranges::find(findings, Severity::error, &Finding::severity) == findings.end(); }
  bool supports(const HostCompiler& compiler) const {
    return survey.choice && survey.choice->toolkit.host_limits.allow(compiler);
  }
};

std::vector<HostCompiler> working_compilers(const Context& context, const Toolkit& toolkit) {
  Words names{context.policy().host_compiler};
  append(names, find_host_compilers(host_processor(), toolkit));
  std::vector<HostCompiler> compilers;
  for (const auto& name : names) {
    HostCompiler compiler = inspect_host_compiler(name, toolkit, context.cache());
    const auto same = [&](const HostCompiler& other) { return is_same_file(other.path, compiler.path); };
    if (compiler.state == HostCompiler::State::working && std::ranges::none_of(compilers, same)) {
      compilers.push_back(std::move(compiler));
    }
  }
  return compilers;
}

std::string first_error_in(std::string_view output) {
  const auto lines = split(output, "\n");
  const auto error = std::ranges::find_if(lines, [](auto line) { return contains_any(line, {"error", "fatal"}); });
  return std::string(error != lines.end() ? *error : lines.empty() ? "" : lines.back());
}

Findings explain_failure(const SampleResult& sample, const Examination& exam, const Context& context,
                         const Toolkit& toolkit) {
  const auto supported = [&](const HostCompiler& compiler) { return exam.supports(compiler); };
  if (!sample.built && std::ranges::none_of(exam.compilers, supported)) {
    const auto& limit = toolkit.host_limits.gcc;
    return {{"host-compiler", Severity::error,
             fmt::format("No host compiler that {} supports is installed: it takes {}.", name_of(toolkit),
                         describe(toolkit.host_limits)),
             fmt::format("sudo apt install g++{}", limit ? "-" + std::to_string(*limit) : "")}};
  }
  LogScan scan;
  scan.feed(sample.output);
  scan.finish();
  if (Findings known = explain_symptoms(scan, context); !known.empty()) return known;
  if (sample.built) {
    return {{"sample-fails", Severity::error, fmt::format("The program {} builds, but fails on the GPU.", sample.name),
             "nvidia-smi", first_error_in(sample.output)}};
  }
  const auto other = [&](const Toolkit& candidate) {
    return candidate.nvcc != toolkit.nvcc && candidate.suits(context.target_hardware());
  };
  return {{"sample-does-not-build", Severity::error,
           fmt::format("{} cannot build the program {} on this system. The failed step: {}", name_of(toolkit),
                       sample.name, sample.failed_command),
           switch_toolkit(context, other, release_for(context.target_hardware())), first_error_in(sample.output)}};
}

Examination examine(const Context& context) {
  Examination exam{survey_toolkits(context)};
  if (!exam.survey.choice) {
    const auto any = [](const Toolkit&) { return true; };
    exam.findings.push_back({"no-toolkit", Severity::error, exam.survey.failure,
                             switch_toolkit(context, any, release_for(context.target_hardware()))});
    return exam;
  }
  const Toolkit& toolkit = exam.survey.choice->toolkit;
  exam.compilers = working_compilers(context, toolkit);
  exam.findings = check_machine(context, toolkit);
  const bool cause_known = !exam.is_healthy();
  exam.samples = try_samples(context, toolkit);
  if (const SampleResult& last = exam.samples.back(); last.failed() && !(cause_known && last.built)) {
    append(exam.findings, explain_failure(last, exam, context, toolkit));
  }
  return exam;
}

Json as_json(const Examination& exam, const Context& context) {
  Json compilers = Json::array();
  for (const auto& compiler : exam.compilers) {
    compilers.push_back(
        {{"path", compiler.path}, {"compiler", describe(compiler)}, {"supported", exam.supports(compiler)}});
  }
  Json programs = Json::array();
  for (const auto& sample : exam.samples) {
    programs.push_back({{"name", sample.name},
                        {"built", sample.built},
                        {"ran", sample.ran ? Json(*sample.ran) : Json()},
                        {"output", sample.output}});
  }
  return {{"ok", exam.is_healthy()},
          {"toolkits", toolkits_json(exam.survey)},
          {"host_compilers", compilers},
          {"gpus", gpus_json(context.target_hardware().gpus)},
          {"driver", driver_json(context.target_hardware())},
          {"programs", programs},
          {"findings", findings_json(exam.findings)}};
}

std::string hardware_text(const Context& context) {
  const Hardware& hardware = context.target_hardware();
  const auto origin = [&](Setting setting) {
    return context.settings().text(setting) == "auto" ? "nvidia-smi" : context.settings()[setting].origin;
  };
  return table(
      {{"GPUs", hardware.gpus.empty() ? "none known" : gpu_names(hardware.gpus), origin(Setting::gpus)},
       {"driver", hardware.driver ? "CUDA " + to_string(*hardware.driver) : "unknown", origin(Setting::driver)}});
}

std::string as_text(const Examination& exam, const Context& context) {
  Rows compilers;
  for (const auto& compiler : exam.compilers) {
    compilers.push_back(
        {compiler.path, describe(compiler), exam.supports(compiler) ? "supported" : "too new for the chosen toolkit"});
  }
  Rows programs;
  for (const auto& sample : exam.samples) {
    const auto state = !sample.built ? bad("does not build")
                       : !sample.ran ? "builds; no GPU to run it on"
                       : *sample.ran ? good(sample.output)
                                     : bad(sample.output);
    programs.push_back({sample.name, state});
  }
  const auto section = [](std::string_view title, const std::string& body) {
    return fmt::format("{}\n{}", heading(title), body.empty() ? "  none\n" : body);
  };
  return fmt::format("{}{}{}{}\n{}{}\n", section("Toolkits", toolkits_text(exam.survey)),
                     section("Host compilers", table(compilers)), section("Hardware", hardware_text(context)),
                     section("Programs", table(programs)), findings_text(exam.findings),
                     exam.is_healthy() ? good("A build through the shim would work.") : bad("A build would not work."));
}

}  // namespace

int doctor_command(const Context& context, const Request& request) {
  const Examination exam = examine(context);
  print(request.has("json") ? to_text(as_json(exam, context)) + "\n" : as_text(exam, context));
  return exam.is_healthy() ? 0 : 1;
}

}  // namespace shim
