#include "nvcc_shim/launch/fix/settings.hpp"

#include "nvcc_shim/diagnosis/advise.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/installer.hpp"
#include "nvcc_shim/views/mounts.hpp"

namespace shim {
namespace {

/// What a later release wrote, or what named a compiler that is gone, must not stop every build in the directory.
void drop_unusable(Recipe& recipe) {
  std::erase_if(recipe.settings, [](const auto& setting) {
    try {
      Settings().set(setting.first, {setting.second, ""});
      return setting.second.starts_with('/') && !path_exists(setting.second);
    } catch (const Error&) {
      return true;
    }
  });
  std::erase_if(recipe.variables,
                [](const auto& variable) { return variable.second.starts_with('/') && !path_exists(variable.second); });
}

}  // namespace

FixSettings::FixSettings(const Installation& installation, const FixRequest& request, const Project& project,
                         Recipe remembered)
    : installation_(installation), request_(request), project_(project), found_(std::move(remembered)) {
  drop_unusable(found_);
  refresh();
  if (!situation_->toolkit && found_.settings.erase("toolkit") > 0) refresh();
}

Recipe FixSettings::recipe() const {
  Recipe both = found_;
  for (const auto& [name, value] : request_.given.settings) {
    if (name != "compat") both.settings[name] = value;
  }
  for (const auto& feature : request_.given.features()) both.add(Remedy::add_feature(feature));
  for (const auto& path : request_.given.mounts) both.add(Remedy::mount(path));
  return both;
}

void FixSettings::refresh() {
  const Recipe both = recipe();
  situation_.reset();
  context_ = std::make_unique<Context>(installation_, Flags(both.settings.begin(), both.settings.end()));
  context_->set_build_command(request_.command);
  Situation& situation = situation_.emplace(situation_of(*context_, project_));
  situation.in_force = both;
  situation.ran_through_shim = true;
  // A PyTorch that happens to be installed does not bind a project that has nothing to do with it.
  if (situation.toolkit && !project_.runs_python() && !project_.uses_pytorch()) situation.needs.pytorch.reset();
}

std::string FixSettings::identity() const {
  Words parts{situation_->toolkit ? situation_->toolkit->nvcc.string() : ""};
  for (const Setting setting : {Setting::host_compiler, Setting::arch_mode, Setting::legacy, Setting::compat}) {
    parts.push_back(context_->settings().text(setting));
  }
  parts.push_back(gpu_names(context_->target_hardware().gpus));
  return stable_hash(join(parts, "\n"));
}

std::optional<Remedy> FixSettings::obstacle_to(const Remedy& remedy) const {
  const std::string setting = remedy.changes_toolkit() ? "toolkit" : remedy.name;
  const bool is_setting = remedy.changes_toolkit() || remedy.kind == Remedy::Kind::change_setting;
  if (is_setting && request_.given.settings.contains(setting)) {
    return Remedy::by_hand(
        fmt::format("The remedy is to {}. Leave out --{} to allow that.", describe(remedy), setting));
  }
  if (remedy.changes_toolkit() && has(abandoned_, remedy.version)) {
    return Remedy::by_hand(fmt::format("It would take CUDA {}, with which another part of the project does not build.",
                                       to_string(remedy.version)));
  }
  if (remedy.kind != Remedy::Kind::mount) return std::nullopt;
  try {
    find_mounter();
    return std::nullopt;
  } catch (const Error& error) {
    return Remedy::by_hand(
        fmt::format("The project names the path {}, and {}", shell_quote(remedy.name), error.what()));
  }
}

bool FixSettings::download(const Recipe& wanted) const {
  if (!wanted.download) return true;
  return install({*wanted.download, wanted.libraries, request_.may_download, situation_->toolkit},
                 context_->finder()) == InstallResult::installed;
}

Findings FixSettings::apply(Findings& findings) {
  // Features that a variable or a file turns on must stay on once the flag is given.
  Recipe wanted = found_;
  const Words features_before = context_->settings().compat();
  for (Finding& finding : findings) {
    std::erase_if(finding.remedies, [&](const Remedy& remedy) { return !is_new(remedy, *situation_); });
    for (Remedy& remedy : finding.remedies) remedy = obstacle_to(remedy).value_or(remedy);
    if (std::ranges::any_of(finding.remedies, &Remedy::is_by_hand)) continue;
    for (const Remedy& remedy : finding.remedies) wanted.add(remedy);
  }
  if (wanted.features() != found_.features()) {
    for (const auto& feature : features_before) wanted.add(Remedy::add_feature(feature));
  }
  if (wanted == found_) return {};
  if (!download(wanted)) return {};

  Findings applied;
  std::erase_if(findings, [&](const Finding& finding) {
    const bool is_applied = !finding.remedies.empty() && std::ranges::none_of(finding.remedies, &Remedy::is_by_hand);
    if (is_applied) applied.push_back(finding);
    return is_applied;
  });
  const Version version_before = situation_->version();
  found_ = {wanted.settings, wanted.mounts, wanted.variables};
  refresh();
  if (situation_->version() != version_before) abandoned_.push_back(version_before);
  return applied;
}

void FixSettings::go_back_to(Recipe earlier) {
  found_ = std::move(earlier);
  refresh();
}

}  // namespace shim
