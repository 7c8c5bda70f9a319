#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/default_view.hpp"

namespace shim {
namespace {

/// The default comes late in the order of choice, so the user must learn when something beats it.
void warn_if_overridden(const Context& context, const Toolkit& toolkit) {
  ToolkitWishes wishes = context.wishes();
  if (context.settings()[Setting::toolkit].layer == SettingValue::Layer::flag) wishes.setting.clear();
  wishes.default_nvcc = toolkit.nvcc;
  try {
    const ToolkitChoice winner = choose_toolkit(wishes, context.finder());
    if (winner.toolkit.nvcc == toolkit.nvcc) return;
    report(Verbosity::warn, fmt::format("{} selects {} and beats the default\nhelp: unset it to get {}", winner.reason,
                                        name_of(winner.toolkit), name_of(toolkit)));
  } catch (const Error& error) {
    report(Verbosity::warn, error.what());
  }
}

}  // namespace

int use_command(const Context& context, const Request& request) {
  const Installation& installation = context.installation();
  if (request.has("clear")) {
    if (!request.operands.empty()) throw Error("--clear takes no toolkit\nhelp: give one or the other");
    clear_default_view(installation);
    return 0;
  }
  ToolkitWishes wishes = context.wishes();
  wishes.default_nvcc.clear();
  wishes.switches_whole_toolkit = true;
  if (!request.operands.empty()) {
    wishes.setting = request.operands.front();
    wishes.setting_origin = "the command line";
  }
  const Toolkit toolkit = choose_toolkit(wishes, context.finder()).toolkit;
  if (!toolkit.answered) {
    throw Error(fmt::format("{} did not answer --version and --help\nhelp: reinstall it, or choose another",
                            in_quotes(toolkit.nvcc)));
  }
  for (const Path& file : set_default_view(toolkit, installation)) {
    report(
        Verbosity::warn,
        fmt::format("the shim did not make {}, so it stays\nhelp: to get the toolkit's, remove it and run this again",
                    in_quotes(installation.prefix / file)));
  }
  print(fmt::format("{} now shows {} from {}.\n", installation.prefix, name_of(toolkit), toolkit.root));
  warn_if_overridden(context, toolkit);
  return 0;
}

}  // namespace shim
