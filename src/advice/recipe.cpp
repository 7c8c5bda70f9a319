#include "nvcc_shim/advice/recipe.hpp"

#include "nvcc_shim/text/shell.hpp"

namespace shim {

std::string variable_for(std::string_view setting) {
  std::string variable = "NVCC_SHIM_";
  for (const char c : setting) variable += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
  return variable;
}

bool Recipe::add(const Remedy& remedy) {
  using enum Remedy::Kind;
  const Recipe before = *this;
  switch (remedy.kind) {
    case set_variable:
      variables[remedy.name] = remedy.value;
      break;
    case change_setting:
      settings[remedy.name] = remedy.value;
      break;
    case add_feature: {
      Words features;
      append(features, split(settings["compat"], ","));
      append_once(features, remedy.name);
      settings["compat"] = join(features, ",");
      break;
    }
    case mount:
      append_once(mounts, remedy.name);
      break;
    case use_toolkit:
      settings["toolkit"] = remedy.name;
      if (download) download = libraries.empty() ? std::nullopt : std::optional(remedy.version);
      break;
    case install_toolkit:
      settings["toolkit"] = to_string(remedy.version);
      download = remedy.version;
      break;
    case add_library:
      if (!download) download = remedy.version;
      append_once(libraries, remedy.name);
      break;
    case use_shim:
    case by_hand:
      break;
  }
  return *this != before;
}

std::string Recipe::install_command() const {
  if (!download) return "";
  Words words{"nvcc-shim", "install", to_string(*download)};
  if (!libraries.empty()) append(words, Words{"--with", join(libraries, ",")});
  return shell_join(words);
}

std::string Recipe::command(std::string_view build) const {
  Words words{"nvcc-shim", "run"};
  for (const auto& [name, value] : settings) {
    if (value == "true") {
      words.push_back("--" + name);
    } else if (value == "false") {
      words.push_back(fmt::format("--{}=false", name));
    } else {
      append(words, Words{"--" + name, value});
    }
  }
  for (const auto& path : mounts) append(words, Words{"--mount", path});
  words.emplace_back("--");
  if (!variables.empty()) words.emplace_back("env");
  for (const auto& [name, value] : variables) words.push_back(fmt::format("{}={}", name, value));

  std::string run = fmt::format("{} {}", shell_join(words), build);
  if (!download) return run;
  return fmt::format("{} && {}", install_command(), run);
}

std::string Recipe::as_variables() const {
  Words assignments;
  for (const auto& [name, value] : settings) {
    assignments.push_back(fmt::format("{}={}", variable_for(name), shell_quote(value)));
  }
  return join(assignments, " ");
}

}  // namespace shim
