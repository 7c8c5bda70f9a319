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
      Words entries = features();
      append_once(entries, remedy.name);
      settings["compat"] = join(entries, ",");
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
    case fetch_submodule:
      append_once(submodules, remedy.name);
      break;
    case add_package:
      add(Remedy::add_feature("package:" + remedy.name));
      packages[remedy.name] = remedy.value;
      break;
    case add_library:
      if (!download) download = remedy.version;
      append_once(libraries, remedy.name);
      break;
    case use_shim:
    case remake:
    case reconfigure:
    case by_hand:
      break;
  }
  return *this != before;
}

Recipe Recipe::under(const Recipe& given) const {
  Recipe both = *this;
  for (const auto& [name, value] : given.settings) {
    if (name != "compat") both.settings[name] = value;
  }
  for (const auto& feature : given.features()) both.add(Remedy::add_feature(feature));
  for (const auto& path : given.mounts) both.add(Remedy::mount(path));
  return both;
}

std::string Recipe::install_command() const {
  if (!download && packages.empty()) return "";
  Words words{"nvcc-shim", "install"};
  if (download) words.push_back(to_string(*download));
  Words names = libraries;
  for (const auto& [name, file] : packages) names.push_back(name);
  if (!names.empty()) append(words, Words{"--with", join(names, ",")});
  return shell_join(words);
}

Words Recipe::run_arguments() const {
  Words words{"run"};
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
  return words;
}

std::string Recipe::command(std::string_view build) const {
  Words commands;
  if (!submodules.empty()) commands.emplace_back("git submodule update --init --recursive");
  if (!install_command().empty()) commands.push_back(install_command());
  commands.push_back(fmt::format("nvcc-shim {} {}", shell_join(run_arguments()), build));
  return join(commands, " && ");
}

std::string Recipe::as_variables() const {
  Words assignments;
  for (const auto& [name, value] : settings) {
    assignments.push_back(fmt::format("{}={}", variable_for(name), shell_quote(value)));
  }
  return join(assignments, " ");
}

Words Recipe::features() const {
  Words entries;
  if (settings.contains("compat")) append(entries, split(settings.at("compat"), ","));
  return entries;
}

std::optional<Recipe> read_run_command(std::string_view line, Words& build) {
  const Words words = shell_split(line).words;
  const auto end = std::ranges::find(words, "--");
  if (!line.starts_with("nvcc-shim run ") || end == words.end()) return std::nullopt;
  Recipe recipe;
  for (auto word = words.begin() + 2; word != end; ++word) {
    const std::string name(trim(before(*word, "="), "-"));
    std::string value = contains(*word, "=") ? std::string(after(*word, "=")) : "true";
    if (word + 1 != end && !word[1].starts_with("--")) value = *++word;
    recipe.add(name == "mount" ? Remedy::mount(value) : Remedy::change_setting(name, value));
  }
  auto word = end + 1;
  if (word + 1 < words.end() && *word == "env" && contains(word[1], "=") && !word[1].starts_with('-')) {
    for (++word; word != words.end() && contains(*word, "="); ++word) {
      recipe.variables[std::string(before(*word, "="))] = after(*word, "=");
    }
  }
  build.assign(word, words.end());
  return recipe;
}

}  // namespace shim
