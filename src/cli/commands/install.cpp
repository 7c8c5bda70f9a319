#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/store_arguments.hpp"
#include "nvcc_shim/cli/toolkit_report.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/installer.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

Version release_for(const Needs& needs, const std::vector<Toolkit>& installed) {
  const SuitableToolkit suitable = suitable_toolkit(needs, installed);
  if (!suitable.version) {
    throw Error(fmt::format("no CUDA release fits: {}\nhelp: name the release that you want", suitable.reason));
  }
  print(fmt::format("Choosing CUDA {}: {}.\n", to_string(*suitable.version), suitable.reason));
  return *suitable.version;
}

/// A lone major version stands for its most suitable release.
Version named_release(const Context& context, const std::string& word) {
  Version version = read_release(word);
  Needs needs = context.needs();
  const bool names_minor = contains(word, ".");
  if (!names_minor) {
    needs.oldest = version;
    needs.newest = {version.major, 999};
    const auto suitable = suitable_toolkit(needs, context.finder().installed()).version;
    if (suitable) return *suitable;
    for (const Release& release : known_releases()) {
      if (release.version.major == version.major) version = release.version;
    }
  }
  if (!needs.hardware.runs_programs_of(version)) {
    report(Verbosity::warn, fmt::format("the driver supports CUDA {}, so programs built with {} will not run here",
                                        to_string(needs.hardware.driver.value_or(Version())), to_string(version)));
  }
  return version;
}

/// The toolkit that a build would get, if there is one.
std::optional<Toolkit> toolkit_in_use(const Context& context) {
  try {
    Toolkit toolkit = context.toolkit_for_build().toolkit;
    if (!toolkit.answered) return std::nullopt;
    return toolkit;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Version release_to_install(const Context& context, const Request& request, const std::optional<Toolkit>& in_use) {
  if (!request.operands.empty()) return named_release(context, request.operands.front());
  if (in_use && request.has("with")) return in_use->version;
  const std::string wished = release_number_in(context.settings().text(Setting::toolkit));
  if (!wished.empty()) return named_release(context, wished);
  return release_for(context.needs(), context.finder().installed());
}

}  // namespace

int install_command(const Context& context, const Request& request) {
  if (request.has("list")) {
    print(store_parts_text());
    return 0;
  }
  const Words names = read_package_names(request, "with");
  InstallRequest wanted{std::nullopt, {}, request.has("yes"), toolkit_in_use(context)};
  Recipe recipe;
  for (const auto& name : names) {
    if (find_other_package(name) == nullptr) {
      wanted.with.push_back(name);
      continue;
    }
    for (const auto& package : with_lacking_needs(name)) recipe.add(Remedy::add_package(package));
  }
  wanted.other_packages = recipe.packages;
  if (!request.operands.empty() || !wanted.with.empty() || names.empty()) {
    wanted.version = release_to_install(context, request, wanted.in_use);
  }

  const InstallResult result = install(wanted, context.finder());
  if (result == InstallResult::no_consent) return 1;
  if (result == InstallResult::nothing_to_do && wanted.version) {
    const std::string with = names.empty() ? "" : ", with " + join_as_list(names);
    print(fmt::format("CUDA {} is installed already{}.\n", to_string(*wanted.version), with));
  } else if (result == InstallResult::nothing_to_do) {
    print(fmt::format("The store has {} already.\n", join_as_list(names)));
  }
  const bool is_chosen = wanted.in_use && wanted.in_use->version == wanted.version;
  if (wanted.version && !is_chosen) recipe.settings["toolkit"] = to_string(*wanted.version);
  print(fmt::format("To build with it: nvcc-shim {} COMMAND\n", shell_join(recipe.run_arguments())));
  return 0;
}

}  // namespace shim
