#include "nvcc_shim/cli/help.hpp"

#include "nvcc_shim/os/output.hpp"

namespace shim {
namespace {

std::string indented(std::string_view lines) {
  return fmt::format("  {}\n", replace_all_copy(std::string(lines), "\n", "\n  "));
}

Words option_row(std::string_view name, std::string_view placeholder, std::string_view help) {
  return {fmt::format("--{}{}{}", name, placeholder.empty() ? "" : " ", placeholder), std::string(help)};
}

std::string settings_help() {
  Rows rows;
  for (const SettingInfo& setting : setting_table()) {
    rows.push_back(option_row(setting.name, setting.placeholder, setting.help));
  }
  return fmt::format("{} (also NVCC_SHIM_* variables, and keys in ~/.config/nvcc-shim/config):\n{}",
                     heading("Settings"), table(rows));
}

}  // namespace

std::string general_help() {
  Rows rows;
  for (const CommandInfo& command : command_table()) {
    rows.push_back({std::string(command.name), std::string(command.summary)});
  }
  return fmt::format(
      "nvcc-shim repairs nvcc command lines and picks the CUDA toolkit and host compiler.\n\n{} nvcc-shim COMMAND "
      "[SETTINGS] ...\n       nvcc-shim COMMAND --help\n       nvcc-shim --version\n\n{}\n{}\n{}\n{}\n{}",
      heading("Usage:"), heading("Commands:"), table(rows), settings_help(), heading("Examples:"),
      indented(
          "nvcc-shim fix\nnvcc-shim inspect ./app\nnvcc-shim explain -- -arch=sm_35 -c kernel.cu\nnvcc-shim doctor"));
}

std::string command_help(const CommandInfo& command) {
  Rows rows;
  for (const auto& option : command.options) {
    if (!option.help.empty()) rows.push_back(option_row(option.name, option.placeholder, option.help));
  }
  const auto options = rows.empty() ? "" : fmt::format("{}\n{}\n", heading("Options:"), table(rows));
  return fmt::format("{}\n\n{} nvcc-shim {} [SETTINGS] {}\n\n{}{}\n{}\n{}", command.summary, heading("Usage:"),
                     command.name, command.usage, options, settings_help(), heading("Examples:"),
                     indented(command.examples));
}

}  // namespace shim
