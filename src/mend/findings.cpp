#include "nvcc_shim/mend/findings.hpp"

#include <unistd.h>

#include <set>

#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim {
namespace {

struct SeverityStyle {
  std::string_view name;
  std::string (*paint)(std::string_view);
};

SeverityStyle style_of(const Finding& finding) {
  if (finding.severity == Finding::Severity::error) return {"error", bad};
  if (finding.severity == Finding::Severity::warning) return {"warning", doubtful};
  return {"note", heading};
}

}  // namespace

std::string next_command(const Findings& findings, const Build& build) {
  Recipe recipe = build.in_force;
  bool has_remedy = false;
  for (const Finding& finding : findings) {
    for (const Remedy& remedy : finding.remedies) {
      recipe.add(remedy);
      if (!remedy.is_by_hand()) has_remedy = true;
    }
  }
  return has_remedy ? recipe.command(build.command) : "";
}

Words steps_of(const Findings& findings) {
  Words steps;
  std::set<std::string> remade;
  for (const Finding& finding : findings) {
    for (const Remedy& remedy : finding.remedies) {
      if (remedy.kind == Remedy::Kind::remake) {
        remade.insert(remedy.name);
      } else {
        append_once(steps, describe(remedy));
      }
    }
  }
  if (remade.size() == 1) steps.push_back(describe(Remedy::remake(*remade.begin())));
  if (remade.size() > 1) steps.push_back(fmt::format("have {} files made again", remade.size()));
  return steps;
}

std::string fix_of(const Finding& finding, const Build& build) {
  const auto by_hand = std::ranges::find_if(finding.remedies, &Remedy::is_by_hand);
  if (by_hand != finding.remedies.end()) return by_hand->value.empty() ? by_hand->name : by_hand->value;
  return finding.remedies.empty() ? "nvcc-shim doctor" : next_command({finding}, build);
}

Json findings_json(const Findings& findings, const Build& build) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"id", finding.id},
                    {"severity", style_of(finding).name},
                    {"text", finding.text},
                    {"evidence", finding.evidence},
                    {"fix", fix_of(finding, build)}});
  }
  return list;
}

std::string message_of(const Finding& finding) {
  std::string message = finding.text;
  if (!finding.evidence.empty()) message += fmt::format("\n  | {}", finding.evidence);
  for (const Remedy& remedy : finding.remedies) {
    if (!remedy.is_by_hand()) continue;
    if (!remedy.name.empty()) message += "\n" + remedy.name;
    if (!remedy.value.empty()) message += "\nhelp: " + remedy.value;
  }
  return message;
}

std::string findings_text(const Findings& findings, const std::optional<Build>& build) {
  std::string text;
  for (const Finding& finding : findings) {
    const auto [name, paint] = style_of(finding);
    std::string message = fmt::format("{}: {}", paint(name), message_of(finding));
    const bool needs_person = std::ranges::any_of(finding.remedies, &Remedy::is_by_hand);
    const std::string command = build && !needs_person ? next_command({finding}, *build) : "";
    if (!command.empty()) message += "\nhelp: " + good(command);
    text += lay_out(message, terminal_width(STDOUT_FILENO), true);
  }
  return text;
}

}  // namespace shim
