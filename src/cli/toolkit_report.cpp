#include "nvcc_shim/cli/toolkit_report.hpp"

#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

ToolkitSurvey survey_toolkits(const Context& context) {
  ToolkitSurvey survey{context.finder().installed()};
  try {
    survey.choice = context.toolkit_for_call();
    const auto chosen = [&](const Toolkit& toolkit) { return survey.is_chosen(toolkit); };
    if (std::ranges::none_of(survey.toolkits, chosen)) survey.toolkits.push_back(survey.choice->toolkit);
  } catch (const Error& error) {
    survey.failure = error.what();
  }
  return survey;
}

Json toolkits_json(const ToolkitSurvey& survey) {
  const auto limit = [](std::optional<int> major) { return major ? Json(*major) : Json(); };
  Json list = Json::array();
  for (const Toolkit& toolkit : survey.toolkits) {
    Json entry = toolkit_json(toolkit);
    entry["gpus"] = gpus_json(toolkit.archs.numbers());
    entry["max_gcc"] = limit(toolkit.host_limits.gcc);
    entry["max_clang"] = limit(toolkit.host_limits.clang);
    entry["chosen"] = survey.is_chosen(toolkit);
    if (survey.choice && survey.is_chosen(toolkit)) entry["reason"] = survey.choice->reason;
    list.push_back(std::move(entry));
  }
  return list;
}

std::string toolkits_text(const ToolkitSurvey& survey) {
  if (survey.toolkits.empty()) return "";
  const auto limit = [](std::optional<int> major) { return major ? std::to_string(*major) : "-"; };
  Rows rows{{"", "CUDA", "GPUs", "max gcc", "max clang", "layout", "root"}};
  for (const Toolkit& toolkit : survey.toolkits) {
    const auto& gpus = toolkit.archs.numbers();
    rows.push_back({survey.is_chosen(toolkit) ? "*" : "", toolkit.answered ? to_string(toolkit.version) : "?",
                    gpus.empty() ? "?" : fmt::format("{} to {}", gpu_name(gpus.front()), gpu_name(gpus.back())),
                    limit(toolkit.host_limits.gcc), limit(toolkit.host_limits.clang),
                    std::string(to_string(toolkit.layout)), toolkit.root});
  }
  return fmt::format("{}{}", table(rows), survey.choice ? fmt::format("  * chosen: {}\n", survey.choice->reason) : "");
}

}  // namespace shim
