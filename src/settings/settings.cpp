#include "nvcc_shim/settings/settings.hpp"

#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/repair/engine.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr SettingInfo kSettings[] = {
    {"toolkit", "TOOLKIT", "", "The toolkit: a root, an nvcc, or a version such as 12 or 12.4."},
    {"search", "DIRS", "", "Look for toolkits only in these colon-separated roots or parents."},
    {"host-compiler", "COMPILER", "", "The host compiler. Beats CUDAHOSTCXX and any -ccbin."},
    {"gpus", "LIST", "auto", "The target GPUs: auto (ask nvidia-smi), none, or a list such as 8.6,9.0."},
    {"driver", "VERSION", "auto", "The driver's CUDA version: auto, or a version such as 13.0."},
    {"arch-mode", "MODE", "repair", "repair (broken lines), cover (add the target GPUs) or only (no others)."},
    {"legacy", "", "false", "Restore what CUDA 13 took from old source."},
    {"compat", "FEATURES", "", "Comma-separated features for old source. `fix` finds those needed."},
    {"launcher", "PROGRAM", "", "A compiler cache, such as ccache, to run between the shim and nvcc."},
    {"jobs", "NUMBER", "", "Let at most this many nvcc calls run at once, to save memory."},
    {"strict", "", "false", "Fail instead of making a repair that alters what is built."},
    {"skip", "RULES", "", "Comma-separated names of rules to leave out."},
    {"disable", "", "false", "Choose the toolkit, but rewrite nothing."},
    {"verbosity", "LEVEL", "warn", "quiet, warn, info or debug."},
    {"log", "FILE", "", "Append one line of JSON for each call to this file."}};
static_assert(std::size(kSettings) == static_cast<size_t>(Setting::count));

constexpr std::string_view kArchModes[] = {"repair", "cover", "only"};
constexpr std::string_view kVerbosities[] = {"quiet", "warn", "info", "debug"};
constexpr std::string_view kRuleSeparators = ", ;:";

template <class Enum>
Enum position_in(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

/// Brings one value to its usual spelling, or rejects it.
class ValueCheck {
 public:
  ValueCheck(const SettingInfo& info, const SettingValue& value, std::string_view base_directory)
      : info_(info), value_(value), base_directory_(base_directory) {}

  std::string checked(Setting setting) const {
    const std::string& text = value_.text;
    if (text.empty()) return std::string(info_.default_value);
    if (info_.placeholder.empty()) return on_or_off();
    switch (setting) {
      case Setting::gpus:
        return gpus();
      case Setting::driver:
        return driver();
      case Setting::arch_mode:
        return one_of(kArchModes);
      case Setting::verbosity:
        return to_lower_copy(text) == "warning" ? "warn" : one_of(kVerbosities);
      case Setting::skip:
        return rules();
      case Setting::compat:
        return features();
      case Setting::jobs:
        if (parse_number(text).value_or(0) < 1) reject(text, "Use a number from 1 up.");
        return text;
      case Setting::search:
        return directories();
      case Setting::log:
        return path(text);
      default:
        // A command such as "ccache /usr/bin/g++" is no relative path.
        return contains(before(text, " "), "/") ? path(text) : text;
    }
  }

 private:
  [[noreturn]] void reject(std::string_view word, std::string_view advice) const {
    throw Error(
        fmt::format("{} is not a value of {} (from {}). {}", in_quotes(word), info_.name, value_.origin, advice));
  }

  std::string on_or_off() const {
    const std::string text = to_lower_copy(value_.text);
    if (is_one_of(text, {"1", "true", "on", "yes"})) return "true";
    if (is_one_of(text, {"0", "false", "off", "no"})) return "false";
    reject(value_.text, "Use true or false.");
  }

  std::string one_of(std::span<const std::string_view> names, std::string_view word = {}) const {
    if (word.empty()) word = value_.text;
    std::string name = replace_all_copy(to_lower_copy(std::string(word)), "_", "-");
    if (has(names, name)) return name;
    reject(word, fmt::format("Use one of: {}.{}", join(Words(names.begin(), names.end()), ", "),
                             suggestion(name, {names.begin(), names.end()})));
  }

  std::string gpus() const {
    std::string text = to_lower_copy(value_.text);
    if (is_one_of(text, {"auto", "none"})) return text;
    if (text == "native") return "auto";
    // A lone 12 means the GPU 12.0. Only sm_12 and 1.2 mean the one of 2009.
    Words names;
    for (const auto name : split(text, ",; \t")) {
      const bool is_major_version = parse_number(name).value_or(99) <= 12;
      names.push_back(fmt::format("{}{}", name, is_major_version ? ".0" : ""));
    }
    if (const auto list = read_gpus(join(names, ","))) return gpu_names(*list, ",");
    reject(value_.text, "Use auto, none, or compute capabilities such as 8.6,9.0.");
  }

  std::string driver() const {
    const std::string text = to_lower_copy(value_.text);
    if (text == "auto") return "auto";
    const auto version = parse_version(text);
    // The driver's own version, such as 580.65, is the usual mistake.
    const bool plausible =
        version && version->major < 100 && text.find_first_not_of("0123456789.") == std::string::npos;
    if (plausible) return to_string(*version);
    reject(value_.text, "Use auto, or the \"CUDA Version\" that nvidia-smi shows, such as 13.0.");
  }

  std::string rules() const {
    const auto known = rule_names();
    Words names;
    for (const auto name : split(value_.text, kRuleSeparators)) names.push_back(one_of(known, name));
    return join(names, ",");
  }

  std::string features() const {
    std::vector<std::string_view> known;
    for (const Feature& feature : all_features()) known.push_back(feature.name);
    Words entries;
    for (const auto text : split(value_.text, ", ;")) {
      const auto entry = before(text, "@");
      if (text.ends_with('@')) reject(text, "Name a source file after the @.");
      std::string name = one_of(known, before(entry, ":"));
      const auto parameter = after(entry, ":");
      const auto placeholder = find_feature(name)->parameter;
      if (placeholder.empty() && !parameter.empty()) reject(entry, fmt::format("Write {} alone.", name));
      if (!placeholder.empty() && !is_shell_plain(parameter)) {
        reject(entry, fmt::format("Write it as {}:{}.", name, placeholder));
      }
      if (!parameter.empty()) name += fmt::format(":{}", parameter);
      append_once(entries, fmt::format("{}{}", name, text.substr(entry.size())));
    }
    return join(entries, ",");
  }

  std::string path(std::string_view text) const {
    if (text.starts_with("~/")) return fmt::format("{}{}", env("HOME"), text.substr(1));
    return absolute_path(text.starts_with('/') ? std::string(text) : fmt::format("{}/{}", base_directory_, text));
  }

  std::string directories() const {
    Words paths;
    for (const auto directory : split(value_.text, ":")) paths.push_back(path(trim(directory)));
    return join(paths, ":");
  }

  const SettingInfo& info_;
  const SettingValue& value_;
  std::string_view base_directory_;
};

Words pieces_of(std::string_view text, std::string_view separators) {
  Words pieces;
  append(pieces, split(text, separators));
  return pieces;
}

}  // namespace

std::span<const SettingInfo> setting_table() { return kSettings; }

Settings::Settings() {
  for (size_t i = 0; i < values_.size(); ++i) values_[i] = {std::string(kSettings[i].default_value), "default"};
}

void Settings::set(std::string_view name, SettingValue value, std::string_view base_directory) {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < values_.size(); ++i) {
    if (name != names.emplace_back(kSettings[i].name)) continue;
    value.text = std::string(trim(value.text));
    value.text = ValueCheck(kSettings[i], value, base_directory).checked(static_cast<Setting>(i));
    values_[i] = std::move(value);
    return;
  }
  throw Error(fmt::format("{} is not a setting (from {}).{} The settings are: {}.", in_quotes(name), value.origin,
                          suggestion(name, names), join(Words(names.begin(), names.end()), ", ")));
}

std::string Settings::text_of(std::string_view name) const {
  for (size_t i = 0; i < values_.size(); ++i) {
    if (name == kSettings[i].name) return values_[i].text;
  }
  return "";
}

std::optional<Gpus> Settings::gpus() const {
  const std::string& list = text(Setting::gpus);
  if (list == "auto") return std::nullopt;
  return list == "none" ? Gpus() : read_gpus(list);
}

ArchMode Settings::arch_mode() const { return position_in<ArchMode>(kArchModes, text(Setting::arch_mode)); }
Verbosity Settings::verbosity() const { return position_in<Verbosity>(kVerbosities, text(Setting::verbosity)); }
Words Settings::search() const { return pieces_of(text(Setting::search), ":"); }
Words Settings::compat() const { return pieces_of(text(Setting::compat), ","); }

Words Settings::skip() const { return pieces_of(text(Setting::skip), ","); }

std::map<std::string, std::string> Settings::flags() const {
  std::map<std::string, std::string> flags;
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].layer == SettingValue::Layer::flag) flags[kSettings[i].name] = values_[i].text;
  }
  return flags;
}

Variables Settings::flags_as_variables() const {
  Variables variables;
  for (size_t i = 0; i < values_.size(); ++i) {
    const bool is_path_in_variable =
        values_[i].layer == SettingValue::Layer::variable && contains(values_[i].text, "/");
    if (values_[i].layer == SettingValue::Layer::flag || is_path_in_variable) {
      variables.push_back({variable_for(kSettings[i].name), values_[i].text});
    }
  }
  return variables;
}

}  // namespace shim
