#pragma once

#include <array>
#include <span>

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/repair/policy.hpp"

namespace shim {

enum class Setting : size_t {
  toolkit,
  search,
  host_compiler,
  gpus,
  driver,
  arch_mode,
  legacy,
  compat,
  launcher,
  jobs,
  strict,
  skip,
  disable,
  verbosity,
  log,
  count
};

struct SettingInfo {
  const char* name;
  /// What the value looks like; empty for an on-or-off setting.
  std::string_view placeholder;
  std::string_view default_value;
  const char* help;
};

/// In the order of `Setting`.
std::span<const SettingInfo> setting_table();

struct SettingValue {
  enum class Layer : char { by_default, file, variable, flag };

  std::string text;
  /// The flag, variable or file that gave it.
  std::string origin;
  Layer layer = Layer::by_default;
};

/// Checked settings, each of which knows where it came from.
class Settings {
 public:
  Settings();

  /// Throws Error for an unknown name or a bad value. Relative paths are taken from `base_directory`.
  void set(std::string_view name, SettingValue value, std::string_view base_directory = ".");

  const SettingValue& operator[](Setting setting) const { return values_[static_cast<size_t>(setting)]; }
  const std::string& text(Setting setting) const { return (*this)[setting].text; }
  /// By the setting's name; empty for an unknown one.
  std::string text_of(std::string_view name) const;
  bool is_on(Setting setting) const { return text(setting) == "true"; }

  /// Nothing means that nvidia-smi is asked.
  std::optional<Gpus> gpus() const;
  std::optional<Version> driver() const { return parse_version(text(Setting::driver)); }
  ArchMode arch_mode() const;
  Verbosity verbosity() const;
  Words search() const;
  Words skip() const;
  Words compat() const;

  /// The values given as flags, by name.
  std::map<std::string, std::string> flags() const;

  /// The variables that hand the flags, and paths that were relative, on to a child.
  Variables flags_as_variables() const;

 private:
  std::array<SettingValue, static_cast<size_t>(Setting::count)> values_;
};

}  // namespace shim
