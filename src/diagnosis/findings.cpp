#include "nvcc_shim/diagnosis/findings.hpp"

#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr std::string_view kSeverityNames[] = {"note", "warning", "error"};

std::string_view severity_name(const Finding& finding) { return kSeverityNames[static_cast<size_t>(finding.severity)]; }

std::string install_command(Version version) {
  const auto number = to_string(version);
  // conda-forge has whole toolkits from 12.0 on.
  const auto packages = version.major >= 12 ? fmt::format("-c conda-forge cuda-toolkit={}", number)
                                            : fmt::format("-c nvidia/label/cuda-{}.0 cuda-toolkit", number);
  return fmt::format("conda create -n cuda-{} {} && {}", number, packages,
                     run_with(fmt::format("--toolkit {}", number)));
}

}  // namespace

Json findings_json(const Findings& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"id", finding.id},
                    {"severity", severity_name(finding)},
                    {"text", finding.text},
                    {"evidence", finding.evidence},
                    {"fix", finding.fix}});
  }
  return list;
}

std::string findings_text(const Findings& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    const auto style = finding.severity == Finding::Severity::error     ? bad
                       : finding.severity == Finding::Severity::warning ? doubtful
                                                                        : heading;
    text += fmt::format("{} {}\n", style(fmt::format("{}:", severity_name(finding))), finding.text);
    if (!finding.evidence.empty()) text += fmt::format("  seen: {}\n", finding.evidence);
    text += fmt::format("  next: {}\n", good(finding.fix));
  }
  return text;
}

std::string run_with(std::string_view flags) {
  return fmt::format("nvcc-shim run {}{}-- make", flags, flags.empty() ? "" : " ");
}

std::string switch_toolkit(const Context& context, const std::function<bool(const Toolkit&)>& test, Version otherwise) {
  const auto usable = [&](const Toolkit& toolkit) { return toolkit.answered && test(toolkit); };
  const Toolkit* best = best_toolkit(context.finder().installed(), context.target_hardware(), usable);
  return best != nullptr ? run_with(fmt::format("--toolkit {}", shell_quote(best->root))) : install_command(otherwise);
}

Version release_for(const Hardware& hardware) {
  const Gpu oldest = hardware.gpus.empty() ? known_gpus().back() : hardware.gpus.front();
  const Version newest = last_release_for(oldest).value_or(hardware.driver.value_or(Version{13, 0}));
  // There is no 12.7, although a driver reports it.
  const Version release = std::min(newest, hardware.driver.value_or(newest));
  return release == Version{12, 7} ? Version{12, 6} : release;
}

}  // namespace shim
