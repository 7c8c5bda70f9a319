#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/store_arguments.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/installer.hpp"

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
  const Words names = read_package_names(request, "with");
  const std::optional<Toolkit> in_use = toolkit_in_use(context);
  const Version version = release_to_install(context, request, in_use);
  const InstallResult result = install({version, names, request.has("yes"), in_use}, context.finder());
  if (result == InstallResult::no_consent) return 1;
  if (result == InstallResult::nothing_to_do) {
    const std::string with = names.empty() ? "" : ", with " + join_as_list(names);
    print(fmt::format("CUDA {} is installed already{}.\n", to_string(version), with));
  }
  const bool is_chosen = in_use && in_use->version == version;
  const std::string flag = is_chosen ? "" : fmt::format(" --toolkit {}", to_string(version));
  print(fmt::format("To build with it: nvcc-shim run{} -- COMMAND\n", flag));
  return 0;
}

}  // namespace shim
