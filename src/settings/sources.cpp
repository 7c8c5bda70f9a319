#include "nvcc_shim/settings/sources.hpp"

#include <unistd.h>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

namespace po = boost::program_options;
using Layer = SettingValue::Layer;

constexpr std::string_view kVariablePrefix = "NVCC_SHIM_";
constexpr size_t kMaxFileBytes = size_t{64} << 10;

/// arch-mode for ARCH_MODE or NVCC_SHIM_ARCH_MODE.
std::string key_for(std::string_view name) {
  const std::string key = replace_all_copy(to_lower_copy(std::string(name)), "_", "-");
  return key.starts_with("nvcc-shim-") ? key.substr(kVariablePrefix.size()) : key;
}

std::vector<std::string_view> setting_names() {
  std::vector<std::string_view> names;
  for (const auto& info : setting_table()) names.emplace_back(info.name);
  return names;
}

std::vector<std::string_view> own_variables() {
  std::vector<std::string_view> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (**entry == 'N' && std::string_view(*entry).starts_with(kVariablePrefix)) names.push_back(before(*entry, "="));
  }
  return names;
}

std::string_view without_quotes(std::string_view text) {
  const bool quoted = text.size() >= 2 && starts_with_any(text, {"\"", "'"}) && text.front() == text.back();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

void apply_file_at(Settings& settings, const std::string& path) {
  if (!path_exists(path)) return;
  const auto file = read_file(path, kMaxFileBytes + 1);
  if (!file) throw Error(fmt::format("cannot read {}. Make it readable, or remove it.", in_quotes(path)));
  if (file->text.size() > kMaxFileBytes) {
    throw Error(
        fmt::format("{} is past the limit of 64 KiB for a settings file. Check that it is one.", in_quotes(path)));
  }
  if (file->info.is_regular() && file->info.is_world_writable()) {
    throw Error(fmt::format("any user can change {}, which decides what programs run. Run: chmod o-w {}",
                            in_quotes(path), shell_quote(path)));
  }
  apply_settings_file(settings, file->text, path);
}

void apply_variables(Settings& settings) {
  for (const std::string_view name : own_variables()) {
    const std::string variable(name);
    const std::string key = key_for(variable);
    const std::string value(env(variable.c_str()));
    if (!has(setting_names(), key) || variable != variable_for(key) || trim(value).empty()) continue;
    settings.set(key, {value, variable, Layer::variable});
  }
}

}  // namespace

Words settings_files(const std::string& prefix) {
  Words files;
  if (const auto directory = xdg_directory("XDG_CONFIG_HOME", ".config"); !directory.empty()) {
    files.push_back(directory + "/config");
  }
  append(files, Words{prefix + "/etc/nvcc-shim.conf", "/etc/nvcc-shim.conf"});
  return files;
}

void apply_settings_file(Settings& settings, std::string_view text, const std::string& path) {
  std::istringstream stream(replace_all_copy(std::string(without_bom(text)), "\r", "\n"));
  try {
    const po::options_description checked_by_settings;
    for (const auto& option : po::parse_config_file(stream, checked_by_settings, true).options) {
      const std::string value(without_quotes(option.value.empty() ? "" : std::string_view(option.value.front())));
      settings.set(key_for(option.string_key), {value, path, Layer::file}, directory_of(path).native());
    }
  } catch (const po::invalid_syntax& error) {
    throw Error(fmt::format("cannot read the line {} of {}. Write each setting as NAME = VALUE, in UTF-8.",
                            in_quotes(error.tokens().substr(0, 80)), in_quotes(path)));
  }
}

Settings load_settings(const std::string& prefix, const Flags& flags, const std::string& last_file) {
  Settings settings;
  const Words files = settings_files(prefix);
  for (auto file = files.rbegin(); file != files.rend(); ++file) apply_file_at(settings, *file);
  if (!last_file.empty()) apply_file_at(settings, last_file);
  apply_variables(settings);
  for (const auto& [name, value] : flags) settings.set(name, {value, "--" + name, Layer::flag});
  return settings;
}

Words misspelt_variables() {
  Words warnings;
  for (const auto variable : own_variables()) {
    const auto names = setting_names();
    const std::string key = key_for(variable);
    const auto meant = has(names, key) ? std::optional<std::string_view>(key) : closest(key, names);
    if (meant && variable != variable_for(*meant)) {
      warnings.push_back(
          fmt::format("{} is not a setting and has no effect. Did you mean {}?", variable, variable_for(*meant)));
    }
  }
  return warnings;
}

}  // namespace shim
