#include "nvcc_shim/cli/toolkit_report.hpp"

#include <map>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

struct StoredRelease {
  Words names;
  Paths roots;
};

/// The whole parts of the store, newest release first.
std::map<Version, StoredRelease, std::greater<>> stored_releases() {
  std::map<Version, StoredRelease, std::greater<>> releases;
  for (const StorePart& part : store_parts()) {
    if (!part.is_whole()) continue;
    releases[part.version].names.push_back(part.name);
    releases[part.version].roots.push_back(part.root());
  }
  return releases;
}

std::string release_title(Version version) { return version == Version() ? "any CUDA" : "CUDA " + to_string(version); }

bool is_in_store(const Toolkit& toolkit) {
  return is_same_file(toolkit.root, StorePart{toolkit.version, std::string(kToolkitPart)}.root());
}

}  // namespace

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
    entry["in_store"] = is_in_store(toolkit);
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
                    std::string(is_in_store(toolkit) ? "nvcc-shim" : to_string(toolkit.layout)), toolkit.root});
  }
  return fmt::format("{}{}", table(rows), survey.choice ? fmt::format("  * chosen: {}\n", survey.choice->reason) : "");
}

Json store_json() {
  Json list = Json::array();
  for (const auto& [version, release] : stored_releases()) {
    list.push_back({{"cuda", version == Version() ? Json() : Json(to_string(version))},
                    {"parts", release.names},
                    {"bytes", disk_usage(release.roots)}});
  }
  return list;
}

std::string store_parts_text() {
  Rows rows;
  Paths all_roots;
  for (const auto& [version, release] : stored_releases()) {
    for (size_t i = 0; i < release.names.size(); ++i) {
      rows.push_back({release_title(version), release.names[i], size_text(disk_usage({release.roots[i]}))});
    }
    append(all_roots, release.roots);
  }
  if (rows.empty()) return "The store is empty.\n";
  return fmt::format("{} holds {}:\n{}To empty it: nvcc-shim uninstall --all\n", store_directory(),
                     size_text(disk_usage(all_roots)), table(rows));
}

std::string store_text() {
  Rows rows;
  for (const auto& [version, release] : stored_releases()) {
    rows.push_back({release_title(version), size_text(disk_usage(release.roots)), join(release.names, ", ")});
  }
  if (rows.empty()) return "";
  return fmt::format("\nInstalled by `nvcc-shim install` in {}:\n{}", store_directory(), table(rows));
}

}  // namespace shim
