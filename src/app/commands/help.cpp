#include "nvcc_shim/app/commands/help.hpp"

#include "nvcc_shim/app/commands/output.hpp"

namespace shim {
namespace {

std::string indented(std::string_view lines) { return concat("  ", replace_all(lines, "\n", "\n  "), "\n"); }

Words option_row(std::string_view name, std::string_view placeholder, std::string_view help) {
  return {concat("--", name, placeholder.empty() ? "" : " ", placeholder), std::string(help)};
}

std::string settings_help() {
  Rows rows;
  for (const SettingInfo& setting : setting_table()) {
    rows.push_back(option_row(setting.name, setting.placeholder, setting.help));
  }
  return concat(heading("Settings"), " (also NVCC_SHIM_* variables, and keys in ~/.config/nvcc-shim/config):\n",
                table(rows));
}

}  // namespace

std::string general_help() {
  Rows rows;
  for (const CommandInfo& command : command_table()) {
    rows.push_back({std::string(command.name), std::string(command.summary)});
  }
  return concat("nvcc-shim repairs nvcc command lines and picks the CUDA toolkit and host compiler.\n\n",
                heading("Usage:"),
                " nvcc-shim COMMAND [SETTINGS] ...\n       nvcc-shim COMMAND --help\n       nvcc-shim --version\n\n",
                heading("Commands:"), "\n", table(rows), "\n", settings_help(), "\n", heading("Examples:"), "\n",
                indented("nvcc-shim run -- make\nnvcc-shim explain -- -arch=sm_35 -c kernel.cu\nnvcc-shim doctor"));
}

std::string command_help(const CommandInfo& command) {
  Rows rows;
  for (const auto& option : command.options) {
    if (!option.help.empty()) rows.push_back(option_row(option.name, option.placeholder, option.help));
  }
  const auto options = rows.empty() ? "" : concat(heading("Options:"), "\n", table(rows), "\n");
  return concat(command.summary, "\n\n", heading("Usage:"), " nvcc-shim ", command.name, " [SETTINGS] ", command.usage,
                "\n\n", options, settings_help(), "\n", heading("Examples:"), "\n", indented(command.examples));
}

}  // namespace shim
