#include "nvcc_shim/mend/loop/fix_settings.hpp"

#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/installer.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/views/mounts.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// The toolkit that a build without the shim would have used.
std::optional<Toolkit> plain_toolkit(const Context& context) {
  auto toolkit = env("CUDA_HOME").empty() ? std::nullopt : context.finder().at(std::string(env("CUDA_HOME")));
  if (toolkit) return toolkit;
  const auto on_path = context.finder().first_on_path();
  return on_path ? on_path->toolkit : context.finder().at("/usr/local/cuda");
}

Remedy unless_guessed_wrong(const Remedy& remedy) {
  if (remedy.kind != Remedy::Kind::add_package || StorePart{{}, remedy.name}.is_whole()) return remedy;
  return install_by_hand(remedy.value);
}

void announce(const Finding& finding) {
  report_progress(fmt::format("{}\nRemedy: {}.", message_of(finding), join_as_list(steps_of({finding}))));
}

}  // namespace

FixSettings::FixSettings(const Installation& installation, const FixRequest& request, const Project& project,
                         const Memory& memory)
    : installation_(installation), request_(request), project_(project), memory_(memory), given_(request.given) {
  refresh();
  // Features that a variable or a file turns on must stay on once the flag is given.
  for (const auto& feature : context_->settings().compat()) given_.add(Remedy::add_feature(feature));
  Recipe remembered = request.forgets ? Recipe() : memory.usable_recipe(context_->finder());
  if (remembered != Recipe()) report_progress("starting from what was found here before; --fresh would not");
  if (given_.settings.contains("gpus")) remembered.settings["gpus"] = given_.settings.at("gpus");
  change_to(remembered);
  leave_out_gpus_beyond_the_toolkit();
}

void FixSettings::change_to(Recipe found) {
  memory_.save(found);
  if (found != found_) {
    found_ = std::move(found);
    refresh();
  }
  // A call through the view takes these on its own, also in a later build without the shim's commands.
  std::string text;
  for (const auto& [name, value] : recipe().settings) {
    if (name != "toolkit") text += fmt::format("{} = {}\n", name, value);
  }
  const Path view = project_view_path(project_.directory());
  if (make_directories(view, 0755)) replace_file(recipe_file_of(view), text, 0644);
}

void FixSettings::refresh() {
  const Recipe both = recipe();
  const Remedies refuted = situation_ ? situation_->refuted : Remedies();
  situation_.reset();
  context_ = std::make_unique<Context>(installation_, Flags(both.settings.begin(), both.settings.end()));
  context_->set_build_command(request_.command);
  situation_ = std::make_unique<Situation>(situation_of(*context_, project_));
  Situation& situation = *situation_;
  situation.in_force = both;
  situation.refuted = refuted;
  situation.ran_through_shim = true;
  situation.plain_shell = {entries_of_list(env("LD_LIBRARY_PATH")), {}, project_view_path(project_.directory())};
  const auto plain = plain_toolkit(*context_);
  situation.plain_toolkit_differs = plain && situation.toolkit && plain->version != situation.version();
  // A PyTorch that happens to be installed does not bind a project that has nothing to do with it.
  if (situation.toolkit && !project_.runs_python() && !project_.uses_pytorch()) situation.needs.pytorch.reset();
}

/// A second, older card often only drives the display, and is no reason to stop or to download.
void FixSettings::leave_out_gpus_beyond_the_toolkit() {
  const auto& toolkit = situation_->toolkit;
  Gpus gpus = situation_->needs.hardware.gpus;
  if (!toolkit || toolkit->archs.empty() || context_->policy().gpus_listed) return;
  const std::string all = gpu_names(gpus);
  if (std::erase_if(gpus, [&](Gpu gpu) { return gpu < toolkit->archs.lowest().number; }) == 0 || gpus.empty()) return;
  report(
      Verbosity::warn,
      fmt::format("this machine has GPUs {}, and {} builds only for {}\nhelp: to build for all of them, add --gpus {}",
                  all, name_of(*toolkit), gpu_names(gpus), replace_all_copy(all, " ", "")));
  given_.settings["gpus"] = gpu_names(gpus, ",");
  refresh();
  reload();
}

Supervision FixSettings::supervision() const {
  return {project_.directory(),      project_view_path(project_.directory()), request_.command, given_.settings,
          situation_->needs.pytorch, situation_->plain_shell.library_path};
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
    Remedy through_make = Remedy::add_feature("make-path:" + remedy.name);
    const bool has_makefile = !project_.files_ending_in({"akefile", ".mk"}).empty();
    if (has_makefile && fits_in_feature(remedy.name) && is_new(through_make, *situation_)) return through_make;
    return Remedy::by_hand(
        fmt::format("The project names the path {}, and {}", shell_quote(remedy.name), error.what()));
  }
}

bool FixSettings::download(const Recipe& wanted) const {
  InstallResult result = InstallResult::no_consent;
  try {
    result = install({wanted.download, wanted.libraries, request_.may_download, situation_->toolkit, wanted.packages,
                      wanted.submodules},
                     context_->finder());
  } catch (const Error& error) {
    report_error(error.what());
    for (const Path& folder : wanted.submodules) situation_->refuted.push_back(Remedy::fetch_submodule(folder));
  }
  // A package that the store has already need only be turned on.
  const bool needs_no_more = !wanted.download || !wanted.packages.empty();
  return result == InstallResult::installed || (result == InstallResult::nothing_to_do && needs_no_more);
}

Findings FixSettings::apply(Findings& findings) {
  Recipe wanted = found_;
  for (Finding& finding : findings) {
    std::erase_if(finding.remedies, [&](const Remedy& remedy) { return !is_new(remedy, *situation_); });
    for (Remedy& remedy : finding.remedies) remedy = obstacle_to(remedy).value_or(remedy);
    if (!finding.can_be_mended()) continue;
    for (const Remedy& remedy : finding.remedies) wanted.add(remedy);
    if (finding.severity != Finding::Severity::note) announce(finding);
  }
  if (!download(wanted)) return {};
  // A package whose name was guessed may not exist.
  Recipe kept = found_;
  for (Finding& finding : findings) {
    std::ranges::transform(finding.remedies, finding.remedies.begin(), unless_guessed_wrong);
    for (const Remedy& remedy : finding.can_be_mended() ? finding.remedies : Remedies()) kept.add(remedy);
  }

  Findings applied;
  std::ranges::copy_if(findings, std::back_inserter(applied), &Finding::can_be_mended);
  std::erase_if(findings, [](const Finding& finding) { return finding.can_be_mended(); });
  const Version version_before = situation_->version();
  change_to({kept.settings, kept.mounts, kept.variables});
  if (wanted.download) refresh();
  if (situation_->version() != version_before) abandoned_.push_back(version_before);
  return applied;
}

}  // namespace shim
