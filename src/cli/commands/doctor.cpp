#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/toolkit_report.hpp"
#include "nvcc_shim/launch/samples.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/machine_checks.hpp"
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

Findings explain_failure(const SampleResult& sample, const Situation& situation) {
  const LogEvidence log = scan_log(sample.output);
  if (Findings known = advise(log, situation); !known.empty() && known.front().id != "shim-error") return known;
  if (sample.built) {
    return {{"sample-fails",
             Severity::error,
             fmt::format("The program {} builds, but fails on the GPU.", sample.name),
             {Remedy::by_hand("Check the GPU and its driver.", "nvidia-smi")},
             std::string(trim(sample.output))}};
  }
  std::vector<Toolkit> others = situation.context.finder().installed();
  std::erase_if(others, [&](const Toolkit& other) { return other.version == situation.version(); });
  Remedy remedy = toolkit_remedy(situation.needs, others);
  if (remedy.version == situation.version()) {
    remedy = Remedy::by_hand("Run the step by hand to see all of its output.", sample.failed_command);
  }
  return {
      {"sample-does-not-build",
       Severity::error,
       fmt::format("CUDA {} cannot build the program {} on this system.", to_string(situation.version()), sample.name),
       {remedy},
       log.first_error}};
}

Examination examine(const Context& context) {
  Examination exam{survey_toolkits(context)};
  const Project no_project({});
  Situation situation = situation_of(context, no_project);
  // PyTorch is judged against the toolkit of `run`, and all else against that of a plain call as nvcc.
  const Findings of_pytorch = check_pytorch(situation);
  situation.toolkit = exam.survey.choice ? std::optional(exam.survey.choice->toolkit) : std::nullopt;
  situation.why_no_toolkit = exam.survey.failure;
  exam.findings = check_toolkit(situation);
  const bool cause_known = !exam.is_healthy();
  append(exam.findings, of_pytorch);
  if (!situation.toolkit) return exam;

  append(exam.findings, check_environment(situation));
  exam.compilers = working_compilers(context, *situation.toolkit);
  exam.samples = try_samples(context, *situation.toolkit);
  if (const SampleResult& last = exam.samples.back(); last.failed() && !(cause_known && last.built)) {
    situation.ran_through_shim = true;
    append(exam.findings, explain_failure(last, situation));
  }
  return exam;
}

std::string verdict_of(const Examination& exam) {
  if (exam.is_healthy()) return good("A build through the shim would work.");
  const auto stops_any_build = [](const Finding& finding) {
    return finding.severity == Severity::error && finding.id != "torch-mismatch";
  };
  if (std::ranges::any_of(exam.findings, stops_any_build)) return bad("A build would not work.");
  return bad("A PyTorch extension would not build. Other projects would.");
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
          {"findings", findings_json(exam.findings, {{context.settings().flags()}})}};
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

std::string state_of(const SampleResult& sample) {
  if (!sample.built) return bad("does not build");
  if (!sample.ran) return "builds; no GPU to run it on";
  return *sample.ran ? good(sample.output) : bad(sample.output);
}

std::string as_text(const Examination& exam, const Context& context) {
  Rows compilers;
  for (const auto& compiler : exam.compilers) {
    compilers.push_back(
        {compiler.path, describe(compiler), exam.supports(compiler) ? "supported" : "too new for the chosen toolkit"});
  }
  Rows programs;
  for (const auto& sample : exam.samples) {
    programs.push_back({sample.name, state_of(sample)});
  }
  const auto section = [](std::string_view title, const std::string& body) {
    return fmt::format("{}\n{}", heading(title), body.empty() ? "  none\n" : body);
  };
  return fmt::format("{}{}{}{}\n{}{}\n", section("Toolkits", toolkits_text(exam.survey)),
                     section("Host compilers", table(compilers)), section("Hardware", hardware_text(context)),
                     section("Programs", table(programs)),
                     findings_text(exam.findings, Build{{context.settings().flags()}, "COMMAND"}), verdict_of(exam));
}

}  // namespace

int doctor_command(const Context& context, const Request& request) {
  const Examination exam = examine(context);
  print(request.has("json") ? to_text(as_json(exam, context)) + "\n" : as_text(exam, context));
  return exam.is_healthy() ? 0 : 1;
}

}  // namespace shim
